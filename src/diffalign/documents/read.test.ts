import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import JSZip from "jszip";
import { scratchFolder } from "../testing/toy-benchmark";
import { splitWords } from "../text/words";
import { plainParagraphs } from "./plain";
import { readDocument } from "./read";
import { joinWords } from "./unspaced";

const folder = scratchFolder();

async function read(name: string, content: string | Uint8Array | Promise<Uint8Array>) {
  writeFileSync(path.join(folder, name), await content);
  return (await readDocument(path.join(folder, name))).split("\n\n");
}

describe("plain text", () => {
  const example = readFileSync(path.join(__dirname, "../../../data/examples/faithful/original/lease.txt"), "utf8");
  const paragraphs = example.trim().split("\n\n");
  const wrap = (text: string, width: number) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "gm"), "$1\n").trim();

  test("has the same paragraphs with one on each line, wrapped at any width, and as Windows saves it", async () => {
    expect(await read("a.txt", paragraphs.join("\n"))).toEqual(paragraphs);
    expect(await read("a.TXT", `\ufeff${example.replaceAll("\n", "\r\n")}`)).toEqual(paragraphs);
    for (let width = 60; width <= 120; width++)
      expect(plainParagraphs(paragraphs.map((each) => wrap(each, width)).join("\n\n"))).toEqual(paragraphs);
  });

  test("keeps headings and list items apart without blank lines", async () => {
    const text = `Fees
The office collects the fee when it has received all of your
documents, and at the latest, as the regulations provide, on
3. May of each year. Please send us:
- a plan of the roof, with every panel and all the cables that
  belong to it
- a quotation
1. First step
2. Second step
Contact
Write to us.`;
    expect((await read("a.txt", text)).map((paragraph) => paragraph.slice(0, 13))).toEqual([
      ...["Fees", "The office co", "- a plan of t", "- a quotation"],
      ...["1. First step", "2. Second ste", "Contact", "Write to us."],
    ]);
  });

  test("keeps every word as it is, markup too", () => {
    const piece = fc.constantFrom(
      "a",
      "Word",
      "<b>",
      "-",
      "1.",
      ".",
      " ",
      "\n",
      "\r",
      "\u00a0",
      "\u2028",
      "\ufeff",
      "\u200b",
    );
    const words = (text: string) => splitWords(text).map((word) => word.text);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
        expect(words(plainParagraphs(pieces.join("")).join("\n\n"))).toEqual(words(pieces.join("")));
      }),
      { seed: 1 },
    );
  });

  test("in a script without spaces is parted into words, which join again", async () => {
    const text = "入館料は大人1500円、子どもは無料です。";
    const words = splitWords((await read("a.txt", text))[0]);
    expect(words.map((word) => word.text)).toEqual(expect.arrayContaining(["大人", "1500", "無料"]));
    expect(joinWords(words)).toBe(text);
    expect(await read("a.txt", "The city of 東京都 is large.")).toEqual(["The city of 東京都 is large."]);
  });
});

describe("Markdown", () => {
  test("gives what its reader sees", async () => {
    const text = `---
title: "Fees: 2027"
weight: 40
---
# Overview
See the [price *list*](https://example.org/400) and ![a chart](a.png)
\`<script>\` &amp; more.
<!-- a comment -->

| Item | Fee |
|---|--:|
| Passport | 140 |

1. One
2. Two

\`\`\`sh
npm start
\`\`\``;
    expect(await read("a.md", text)).toEqual([
      ...["Fees: 2027", "Overview", "See the price list and <script> & more."],
      ...["Item | Fee", "Passport | 140", "One", "Two", "npm start"],
    ]);
  });

  test("reads the same with any line ending, and with a no-break space after a mark", async () => {
    expect(await read("a.md", "---\rtitle: Fees\rweight: 4\r---\r##\u00a0One\r-\u00a0two")).toEqual([
      "Fees",
      "One",
      "two",
    ]);
  });

  test("gives a title that the first heading repeats once, however its accents and spaces are typed", async () => {
    expect(await read("a.md", "---\ntitle: Zu\u0308ge\u00a0heute\n---\n# Züge heute")).toEqual(["Züge heute"]);
  });

  test("takes TOML for front matter, and text between two rules for text", async () => {
    expect(await read("a.md", '+++\r\ntitle = "Fees"\r\n[params]\r\nx = 1\r\n+++\r\nText.')).toEqual(["Fees", "Text."]);
    expect(await read("a.md", "---\nFirst words.\n\n---\nText.")).toEqual(["First words.", "Text."]);
  });
});

describe("HTML", () => {
  const content = `<h1>Fees</h1><p>The fee is <b>4</b>0<sup>1</sup> &lt;b&gt;,
    due now.<ul><li>One<li>Two</ul><table><tr><th>Item<th>Fee<tr><td><p>Pass&shy;port</p><td>140</table>
    <section id="cookies"><header><h2>Cookies</h2></header>We set none.</section><ul class="menu"><li>Soup</ul>
    <button>Open</button><div hidden>Folded text.</div><address>Town hall<br>Seewilen</address>`;
  const expected = [
    ...["Fees", "The fee is 40¹ <b>, due now.", "One", "Two", "Item | Fee", "Passport | 140"],
    ...["Cookies", "We set none.", "Soup", "Open", "Folded text.", "Town hall", "Seewilen"],
  ];
  const banner = '<div class="cookie-notice">We use cookies. <button>Accept</button></div>';

  test.each([
    `<header>Site<nav>Home</nav></header>${banner}<main>${content}</main><aside><a href="x">More</a></aside><footer>©</footer>`,
    `<body class="cookie-consent"><div id="header">Site</div><ul class="main-nav"><li><a href="/">Home</a></ul>
     <div class="has-sidebar"><form>${content}</form></div><div class="footer">©</div><div id="onetrust-banner-sdk">OK</div>`,
    `<title>Site</title><style>p{}</style><table><tr><td role="navigation">Home<td>${content}</table><script>x()</script>`,
    `<div class="navheader">Chapter 2</div><div class="toc"><a href="#fees">Fees</a></div>${content}`,
    content.replace("<h1>Fees</h1>", '<header><a href="/">Site</a><h1>Fees</h1></header>'),
  ])("loses its frame and none of its content (%#)", async (page) => {
    expect(await read("a.html", page)).toEqual(expected);
  });

  test("is read in the charset that it declares", async () => {
    const page = '<meta charset="iso-8859-1"><p>Z\xfcge f\xfcr 5 \x80';
    expect(await read("a.htm", Buffer.from(page, "latin1"))).toEqual(["Züge für 5 €"]);
    expect(await read("a.htm", Buffer.from("\ufeff<p>Züge", "utf16le"))).toEqual(["Züge"]);
    expect(await read("a.htm", '<meta charset="iso-8859-1"><p>Züge')).toEqual(["Züge"]);
  });
});

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const run = (text: string) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (text: string) => `<w:p>${run(text)}</w:p>`;
const zip = (parts: Record<string, string>) =>
  Object.entries(parts)
    .reduce((all, [name, content]) => all.file(name, content), new JSZip())
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
const docx = (body: string) =>
  zip({
    "word/document.xml": `<w:document ${W}><w:body>${body}</w:body></w:document>`,
    "word/footnotes.xml": `<w:footnotes ${W}><w:footnote w:id="1">${paragraph("A note.")}</w:footnote></w:footnotes>`,
  });

test.each([
  ["a.html", "<p>Fee <del>50</del><ins>40</ins> <s>or 60</s></p>", ["Fee 40"]],
  ["a.html", '<p>In <span hidden>10</span>30 <b style="color: red; display:none">long </b>days</p>', ["In 30 days"]],
  ["a.html", '<button aria-controls="more">More</button><p id="more" hidden>Fee 40</p>', ["More", "Fee 40"]],
  ["a.xhtml", '<html><head><title/><script src="a.js"/></head><body><p>Fee<br/>40 €</p></body></html>', ["Fee", "40 €"]],
  ["a.md", "A fee.[^1] Or two.[^b]\n\n[^1]: 250\n[^b]: Each year.\n", ["A fee. Or two.", "250", "Each year."]],
])("%s with %j gives what its reader sees", async (name, content, paragraphs) => {
  expect(await read(name, content)).toEqual(paragraphs);
});

test("a Word document that unpacks beyond the limit is refused, whatever size it declares", async () => {
  const bomb = await zip({ "document.xml": " ".repeat(20_000_001) });
  await expect(read("a.docx", bomb)).rejects.toThrow("unpacks to over 20 MB");
  bomb.writeUInt32LE(100, bomb.lastIndexOf("PK\x01\x02") + 24);
  await expect(read("a.docx", bomb)).rejects.toThrow("unpacks to over 20 MB");
});

test("a Word document has its tables and notes, and its tracked changes accepted", async () => {
  const body = `<w:p>${run("The fee is ")}<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>${run("40")}</w:ins>
    <w:r><w:footnoteReference w:id="1"/></w:r>${run(" &lt;b&gt;.")}</w:p>
    <w:p><w:moveFrom>${run("Moved.")}</w:moveFrom></w:p>
    <w:tbl><w:tr><w:tc>${paragraph("Passport")}</w:tc><w:tc>${paragraph("140")}</w:tc></w:tr></w:tbl>
    <w:p><w:moveTo>${run("Moved.")}</w:moveTo></w:p>`;
  expect(await read("a.docx", docx(body))).toEqual(["The fee is 40 <b>.", "Passport | 140", "Moved.", "A note."]);
});

test.each([
  ["a.txt", Buffer.from("Z\xfcge", "latin1"), "is not UTF-8 text. In your editor"],
  ["a.md", Buffer.from("Zug", "utf16le"), "is not UTF-8 text"],
  ["a.html", Buffer.from("<p>Z\xfcge", "latin1"), "declares no charset"],
  ["a.pdf", "", "Save or export it as .docx"],
  ["a.txt", "%PDF-1.7", "Save or export it as .docx"],
  ["a.docx", Buffer.from("d0cf11e0a1b11ae1", "hex"), "without a password"],
  ["a.docx", docx(paragraph("Text.")).then((bytes) => bytes.subarray(0, 200)), "is damaged"],
  ["a.docx", zip({ "other.xml": "<a/>" }), "is no Word document"],
  ["a.txt", docx(paragraph("Text.")), "Save or export it as .docx"],
  ["a.html", "<div>".repeat(100_000), "nests its elements"],
  ["a.md", "<div>".repeat(100_000), "nests its elements"],
  ["a.txt", "a".repeat(2_000_001), "has 3 MB; the limit is 2 MB"],
  ["a.txt", "a ".repeat(100_001), "the limit is 100000"],
])("%s that cannot be read says what to do (%#)", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});
