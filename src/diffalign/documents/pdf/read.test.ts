import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { scratchFolder } from "../../testing/toy-benchmark";
import { readDocument, readSource } from "../read";
import { placeAt } from "../source";
import { lineJoiner } from "./hyphens";

const folder = scratchFolder();
const fixture = (name: string) => path.join(__dirname, "../testing", name);

/** A PDF of A4 pages from their drawing commands. Each letter of its font is 0.6 of its size wide. */
function pdf(pages: string[], annotations: string): string {
  const resources = "/Font<</F 3 0 R/Unknown 4 0 R>>/XObject<</Paper 5 0 R/Photo 6 0 R>>";
  const stream = (content: string, more = "") => `<<${more}/Length ${content.length}>>stream\n${content}\nendstream`;
  const image = (hex: string) =>
    stream(`${hex}>`, "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/ASCIIHexDecode");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${7 + 2 * i} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    "<</Type/Font/Subtype/Type0/BaseFont/A/Encoding/90ms-RKSJ-H/DescendantFonts[<</Subtype/CIDFontType0/BaseFont/A/FontDescriptor<</FontName/A>>>>]>>",
    ...["f0f0e8", "2080d0"].map(image),
    ...pages.flatMap((page, i) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<<${resources}>>/Contents ${8 + 2 * i} 0 R/Annots[${annotations}]>>`,
      stream(page),
    ]),
  ];
  return `%PDF-1.4\n${objects.map((each, i) => `${i + 1} 0 obj\n${each}\nendobj\n`).join("")}trailer<</Root 1 0 R>>\n%%EOF`;
}

/** `y` counts from the top. */
const at = (x: number, y: number, text: string, size = 10) => `BT/F ${size} Tf ${x} ${842 - y} Td(${text})Tj ET\n`;
const column = (x: number, y: number, lines: string[]) => lines.map((line, i) => at(x, y + 12 * i, line));
const picture = (name: string) => `q 595 0 0 842 0 0 cm/${name} Do Q\n`;
const wrap = (text: string, width: number) => text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)`, "g"))!;

async function read(pages: string[] | Buffer, annotations = "") {
  const file = path.join(folder, "a.pdf");
  writeFileSync(file, Array.isArray(pages) ? pdf(pages, annotations) : pages, "latin1");
  return (await readDocument(file)).split("\n\n");
}

const TEXTS = [
  "The office collects the fee when it has received all of the papers, and at the latest on 3 May of each year. Those who pay later owe the Canton an interest of 5 per cent for the days that have passed.",
  "We answer within ten days of your letter. If the plans of the roof are not complete by then, we send them back to you and keep the whole of the fee for the work that was done.",
];

test("what LibreOffice prints in two columns with hyphens reads as the Word document that it came from", async () => {
  const source = await readSource(fixture("fees.pdf"));
  const paragraphs = (await readDocument(fixture("fees.docx"))).split("\n\n");
  expect(paragraphs).toEqual([
    "Seewilen, leaflet 2",
    "Fees for solar roofs",
    expect.stringMatching(
      /^The building office collects the administrative fee .* year\. Homeowners .* consultation\.$/,
    ),
    expect.stringMatching(/^Applications .* A long-term agreement .* considerably\.$/),
    "What to send",
    expect.stringMatching(/^a plan .* 1:100$/),
    ...["a quotation", "Item | Fee | Days", "Permit | 140 | 30", expect.stringMatching(/^Inspection .* \| 400 \| 12$/)],
    ...["Copy | 5 | 2", "Write to us if anything is unclear. We answer within 10 days."],
    ...["The deadline was 30 April until 2025.", "Building office"],
  ]);
  expect(source.text.replace(/(?<=\n)¹ |¹/g, "").split("\n\n")).toEqual(paragraphs);
  const pages = ["Applications", "Copy", "The deadline"].map((word) => placeAt(source, source.text.indexOf(word)));
  expect(pages).toEqual([1, 2, 1].map((number) => ({ unit: "page", number })));
});

test("paragraphs come whole at any width and page break, and running lines once without their numbers", async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 32, max: 75 }), fc.integer({ min: 0, max: 40 }), async (width, first) => {
      const lines = [...wrap(TEXTS[0], width), "", ...wrap(TEXTS[1], width)];
      const turn = 1 + (first % 2);
      // After a page's last sentence, nothing tells whether its paragraph goes on.
      fc.pre(!lines[turn - 1].endsWith("."));
      const pages = [lines.slice(0, turn), lines.slice(turn)].map(
        (body, i) =>
          at(60, 800, `Leaflet 2 | ${first + i + 1}`, 8) +
          at(60, 40, "Seewilen 2027", 8) +
          column(60, 100, body).join(""),
      );
      expect(await read(pages)).toEqual(["Seewilen 2027", ...TEXTS, "Leaflet 2"]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("columns are read one after the other, also if they are drawn line by line and their title last", async () => {
  const [left, right] = TEXTS.map((text, i) => column(60 + 260 * i, 200, wrap(text, 36)));
  const title = at(60, 170, "The fees of the building office in Seewilen", 14);
  expect(await read([left.map((line, i) => line + (right[i] ?? "")).join("") + title])).toEqual([
    "The fees of the building office in Seewilen",
    ...TEXTS,
  ]);
});

test("figures stay apart, and none is taken for a page number", async () => {
  const row = (y: number, ...cells: string[]) => cells.map((cell, i) => at(60 + 50 * i, y, cell)).join("");
  const fee = at(60, 300, "Fee 40") + at(96, 296, "1", 6);
  expect(await read([at(60, 60, "Article 1", 14) + fee + row(760, "Permit", "140", "1")])).toEqual([
    ...["Article 1", "Fee 40¹", "Permit | 140 | 1"],
  ]);
  const pages = [1, 2].map(
    (page) =>
      at(60, 60, `Art. ${page}`) +
      at(60, 400, "Text.") +
      at(60, 740, `${"AB"[page - 1]} pays ${page} francs.`) +
      at(290, 800, `${page}`),
  );
  expect(await read(pages)).toEqual(["Art. 1", "Text.", "A pays 1 francs.", "Art. 2", "Text.", "B pays 2 francs."]);
});

test("what a form's fields show stands in their lines", async () => {
  const note = (x: number, y: number, entries: string) => `<<${entries}/Rect[${x} ${839 - y} ${x + 30} ${853 - y}]>>`;
  const field = (x: number, y: number, entries: string) => note(x, y, `/Subtype/Widget/T(${x} ${y})${entries}`);
  const page = at(60, 100, "It costs") + at(146, 100, "francs.") + at(94, 140, "is accepted.") + at(60, 220, "End.");
  const fields = [
    field(112, 100, "/FT/Tx/V(75)"),
    field(60, 140, "/FT/Ch/Ff 131072/Opt[[(1)(Post)][(2)(Card)]]/V(2)"),
    field(300, 100, "/FT/Tx/F 2/V(Hidden)"),
    field(300, 140, "/FT/Btn/V/Yes"),
    note(60, 180, "/Subtype/FreeText/Contents(Typed on.)"),
    note(300, 180, "/Subtype/Text/Contents(A comment.)"),
  ];
  expect(await read([page], fields.join(""))).toEqual([
    "It costs 75 francs.",
    "Card is accepted.",
    "Typed on.",
    "End.",
  ]);
});

test.each([
  ["the regu-", "lation", "the regulation"],
  ["a long-", "term plan", "a long-term plan"],
  ["das EU-", "Programm", "das EU-Programm"],
  ["Ein-", "und Ausfuhr", "Ein- und Ausfuhr"],
  ["pages 10-", "20", "pages 10-20"],
  ["40 -", "12", "40 - 12"],
  ["入館料は", "無料", "入館料は無料"],
])("%s and %s on the next line read %s", (line, next, text) => {
  expect(lineJoiner([[line, next], ["It is long-term."]])(line, next) + next).toBe(text);
});

test("an empty page, a photograph, a cover and a scan with a text layer are read", async () => {
  const recognised = `3 Tr ${column(60, 100, wrap(TEXTS[0], 60)).join("")}${column(60, 200, wrap(TEXTS[1], 60)).join("")}`;
  const pages = [picture("Paper") + at(60, 300, "Fees", 30), "", picture("Photo"), picture("Paper") + recognised];
  expect(await read(pages)).toEqual(["Fees", ...TEXTS]);
});

test.each([
  [[picture("Paper")], "has no text layer: it is a scan"],
  [[at(60, 100, "Text."), picture("Paper")], "partly a scan, with no text layer on page 2 of 2"],
  [
    [at(60, 100, "Text."), picture("Paper") + at(60, 830, "Scanned"), picture("Paper") + at(60, 100, "Annex")],
    "pages 2, 3 of 3",
  ],
  [[at(60, 100, "Text."), "0 0 m 1 1 2 1 3 0 c 3 3 l f\n".repeat(900)], "no text layer on page 2"],
  [[`${at(60, 100, "Text.")}BT/Unknown 10 Tf 60 400 Td<82a082a2>Tj ET`], "has text that cannot be read, on page 1"],
  [readFileSync(fixture("locked.pdf")), "is encrypted"],
  [readFileSync(fixture("fees.pdf")).subarray(0, 9000), "is damaged"],
  [Buffer.from(""), "is damaged, or is no PDF"],
])("a PDF whose text would be lost is refused (%#)", async (pages, message) => {
  await expect(read(pages)).rejects.toThrow(message);
});
