import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import JSZip from "jszip";
import { scratchFolder } from "../testing/toy-benchmark";
import { splitWords } from "../text/words";
import { plainParagraphs } from "./plain";
import { readDocument, readSource } from "./read";
import { placeAt, placeText } from "./source";
import { joinWords } from "./unspaced";

const folder = scratchFolder();

async function read(name: string, content: string | Uint8Array | Promise<Uint8Array>) {
  writeFileSync(path.join(folder, name), await content);
  return (await readDocument(path.join(folder, name))).split("\n\n");
}

/** The place of each word that is a number. */
async function placesOf(name: string, content: string | Promise<Uint8Array>) {
  writeFileSync(path.join(folder, name), await content);
  const source = await readSource(path.join(folder, name));
  return Array.from(
    source.text.matchAll(/\d+/g),
    ({ 0: word, index }) => `${word}: ${placeText(placeAt(source, index)!)}`,
  );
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
    <button>Open</button><div hidden role="tabpanel">Folded text.</div><address>Town hall<br>Seewilen</address>`;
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

test.each([
  ["a.html", "<p>Fee <del>50</del><ins>40</ins> <s>or 60</s></p>", ["Fee 40"]],
  ["a.html", '<p>In <span hidden>10</span>30 <b style="color: red; display:none">long </b>days</p>', ["In 30 days"]],
  ["a.html", '<p><i style="text-decoration: line-through">50</i>40<img src="a.png">12<img>.', ["40 12."]],
  ["a.html", '<button aria-controls="more">More</button><p id="more" hidden>Fee 40</p>', ["More", "Fee 40"]],
  ["a.html", '<p>Pay<input type="submit" value="Send now">', ["Pay", "Send now"]],
  [
    "a.html",
    '<p>Pay<input value="40">by<select><option>post<option selected>card</select><input type="hidden" value="7">or<select><option>cash<option>cheque</select><input placeholder="Name">',
    ["Pay 40 by card or cash Name"],
  ],
  [
    "a.html",
    '<header><img><h1>Fees</h1><p>From 3 May</p><ul><li><a href="/">Home</a></ul></header><h1>Dogs</h1>',
    ["Fees", "From 3 May", "Dogs"],
  ],
  ["a.html", '<header><h1><a href="/">Site</a></h1><p>Motto</p></header><h1>Dogs</h1>', ["Dogs"]],
  ["a.html", "<header><h1>Site</h1><p>Motto</p></header><main><h1>Dogs</h1></main>", ["Dogs"]],
  [
    "a.html",
    "<header>Site</header><div><header>Permit</header>40<footer>A year</footer></div><footer>©</footer>",
    ["Permit", "40", "A year"],
  ],
  ["a.html", '<main><section id="cookie-consent">It lasts 30 days.</section></main>', ["It lasts 30 days."]],
  ["fees?lang=fr", "\ufeff<!-- saved -->\n<!DOCTYPE html><nav>Home</nav><p>Fee 40", ["Fee 40"]],
  ["a.mdx", '# Fees\nimport Card from "a"\n\n<Card>40</Card>\n<Card>120</Card>', ["Fees", "40", "120"]],
  ["a.html", '<b>40</b><span style="display:block">12</span>', ["40", "12"]],
  ["a.html", "<svg><title>Icon</title><text>40</text><text>12</text></svg>", ["40 12"]],
  ["a.html", "3<math><mfrac><mn>1</mn><mn>2</mn></mfrac><annotation>\\frac12</annotation></math>", ["3 1/2"]],
  [
    "a.xhtml",
    '<html><head><title/><script src="a.js"/></head><body><p>Fee<br/>40&nbsp;€</p></body></html>',
    ["Fee", "40\u00a0€"],
  ],
  ["a.xhtml", '<!DOCTYPE html [<!ENTITY fee "40">]><p>&fee; <![CDATA[< 50]]></p>', ["40 < 50"]],
  [
    "a.md",
    "A fee.[^1] Or two.[^b]\n\n[^1]: 250\n[^b]: Each year.\n\nEnd.",
    ["A fee. Or two.", "End.", "250", "Each year."],
  ],
  [
    "a.md",
    "# Fees {#fees-2}\n\n:::tip[Hint]\nPay ~~50~~40.\n:::\n\nimport duties",
    ["Fees", "Hint", "Pay 40.", "import duties"],
  ],
  [
    "a.mdx",
    `import Tabs from "./tabs"\nexport const meta = {\n  weight: 4,\n\n  draft: true }\n\n{/* Check\n\nthis */}
<Tabs onChange={(a) => a > 1} style={{ top: 2 }}>\n  <Tab label="By post">\n\n    Pay{" "}**40** <Icon />francs.\n  </Tab>\n</Tabs>
\nWe\nexport cheese. See \`<Tabs>\`.\n\n\`\`\`js\n\nimport a from "a"\n\`\`\``,
    ["By post", "Pay 40 francs.", "We export cheese. See <Tabs>.", 'import a from "a"'],
  ],
])("%s gives what its reader sees (%#)", async (name, content, paragraphs) => {
  expect(await read(name, content)).toEqual(paragraphs);
});

test.each([
  ["a.txt", "\n2 is\nwrapped 3\n\n入館料は大人5円、子どもは無料です。\n6", 4],
  ["a.html", "<title>0</title>\n<p>2 <b\n>3</b>\n4&shy;<table><tr><td>\n5<td>5\n</table><!--\n--><pre>\n8\n9</pre>", 7],
  [
    "a.md",
    "---\nweight: 0\ntitle: T 3\n---\n# 5\n\n7[^a]\n8\n\n[^a]: 10\n    11\n\n- 13\n  - 14\n\n| 16 |\n|-|\n| 18 |\n\n```\n21\n22\n```\n<div>\n25\n</div>",
    13,
  ],
  ["a.mdx", 'import A from "a"\n\n<A\n b={0}\n/>\n{/*\n*/}\n8', 1],
])("each word of %s has its line, with any line ending", async (name, content, count) => {
  for (const ending of ["\n", "\r\n"]) {
    const places = await placesOf(name, content.replaceAll("\n", ending));
    expect(places).toHaveLength(count);
    for (const place of places) expect(place).toMatch(/^(\d+): line \1$/);
  }
});

test("a page names its translations and its own address", async () => {
  const file = path.join(folder, "links.html");
  writeFileSync(
    file,
    `<html lang="de-CH"><base href="https://example.org/de/"><link rel="canonical" href="preise.html">
    <link rel="Alternate" hreflang="fr" href="../fr/prix.html"><link rel="alternate" hreflang="x-default" href="/">`,
  );
  expect(await readSource(file)).toMatchObject({
    language: "de-CH",
    canonical: "https://example.org/de/preise.html",
    alternates: [{ language: "fr", href: "https://example.org/fr/prix.html" }],
  });
});

const W =
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="m" xmlns:r="r" xmlns:mc="mc" xmlns:v="v"';
const run = (text: string) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (text: string) => `<w:p>${run(text)}</w:p>`;
const zip = (parts: Record<string, string>) =>
  Object.entries(parts)
    .reduce((all, [name, content]) => all.file(name, content), new JSZip())
    .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
const docx = (body: string, more: Record<string, string> = {}) =>
  zip({
    ...more,
    "word/document.xml": `<w:document ${W}><w:body>${body}</w:body></w:document>`,
    "word/footnotes.xml": `<w:footnotes ${W}><w:footnote w:id="1">${paragraph("A note.")}</w:footnote></w:footnotes>`,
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

const styled = (properties: string, text: string) => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const mark = (type: string) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const field = (code: string, result: string) =>
  `${mark("begin")}<w:r><w:instrText>${code}</w:instrText></w:r>${mark("separate")}${run(result)}${mark("end")}`;
const box = `<w:txbxContent>${paragraph("In a box")}</w:txbxContent>`;
const term = (name: string, text: string) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;

test.each([
  [
    `${run("CHF ")}<w:fldSimple w:instr="REF fee">${run("40")}</w:fldSimple>${field("DATE", " in 2027")}`,
    ["CHF 40 in 2027"],
  ],
  [
    `${run("By")}<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="post"/>
    <w:listEntry w:val="card"/></w:ddList></w:ffData></w:fldChar></w:r><w:r><w:instrText>FORMDROPDOWN</w:instrText></w:r>${mark("end")}`,
    ["By card"],
  ],
  [`${run("Fees ")}${field("PAGEREF _Toc1 \\h", "3")}`, ["Fees"]],
  [`${run("3")}<m:oMath><m:f>${term("num", "a+1")}${term("den", "2")}</m:f></m:oMath>${run(".")}`, ["3(a+1)/2."]],
  [`<m:oMath><m:sSup>${term("e", "10")}${term("sup", "3")}</m:sSup></m:oMath>`, ["10³"]],
  [`${run("Total 40")}<w:r><w:br w:type="page"/></w:r>${run("12 months")}`, ["Total 40", "12 months"]],
  [`${run("40")}<w:r><w:ptab/></w:r>${run("12")}<w:r><w:cr/></w:r>${run("5")}`, ["40 12", "5"]],
  [["<w:vanish/>", "<w:strike/>", "<w:dstrike/>"].map((each) => styled(each, "50")).join("") + run("40"), ["40"]],
  [styled('<w:rStyle w:val="Draft"/>', "50") + styled('<w:rStyle w:val="Draft"/><w:vanish w:val="0"/>', "40"), ["40"]],
  [
    `${run("Text")}<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice>
    <mc:Fallback><w:pict><v:oval>${box}</v:oval></w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
    ["Text", "In a box"],
  ],
])("a Word paragraph gives what its reader sees (%#)", async (content, paragraphs) => {
  const styles = `<w:styles ${W}><w:style w:styleId="Draft"><w:basedOn w:val="Hidden"/></w:style>
    <w:style w:styleId="Hidden"><w:basedOn w:val="Draft"/><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`;
  expect(await read("a.docx", docx(`<w:p>${content}</w:p>`, { "word/styles.xml": styles }))).toEqual(paragraphs);
});

test("a Word document has the headers and footers that it shows, once, and each word has its place", async () => {
  const margins = {
    header: paragraph("Form 10"),
    first: paragraph("Unused 0"),
    footer: `<w:p>${run("Call 60 – Page ")}${field("PAGE", "1")}${run(" of ")}${field("NUMPAGES", "2")}</w:p>`,
  };
  const section = `<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:headerReference w:type="first" r:id="first"/>
    <w:footerReference w:type="default" r:id="footer"/></w:sectPr>`;
  const body = `<w:p><w:pPr>${section}</w:pPr>${run("20")}<w:r><w:br/><w:footnoteReference w:id="1"/></w:r>${run("21")}</w:p><w:p/>
    <w:tbl><w:tr><w:tc>${paragraph("30")}</w:tc><w:tc>${paragraph("31")}</w:tc></w:tr></w:tbl>${paragraph("40")}${section}`;
  const relationships = Object.keys(margins).map((name) => `<Relationship Id="${name}" Target="${name}.xml"/>`);
  const file = docx(body, {
    "word/_rels/document.xml.rels": `<Relationships>${relationships.join("")}</Relationships>`,
    ...Object.fromEntries(
      Object.entries(margins).map(([name, xml]) => [`word/${name}.xml`, `<w:hdr ${W}>${xml}</w:hdr>`]),
    ),
  });
  expect(await read("a.docx", file)).toEqual(["Form 10", "20", "21", "30 | 31", "40", "A note.", "Call 60"]);
  expect(await placesOf("a.docx", file)).toEqual([
    ...["10: header", "20: paragraph 1", "21: paragraph 1", "30: paragraph 2", "31: paragraph 2"],
    ...["40: paragraph 3", "60: footer"],
  ]);
});

test("a chart of Word gives its title, categories and series, and the figures that it shows", async () => {
  const values = (name: string, ...all: string[]) =>
    `<c:${name}><c:strCache>${all.map((each) => `<c:pt><c:v>${each}</c:v></c:pt>`).join("")}</c:strCache></c:${name}>`;
  const series = (name: string, shown: number) =>
    `<c:ser>${values("tx", name)}<c:dLbls><c:showVal val="${shown}"/></c:dLbls>${values("cat", "Town", "Lake")}
    ${values("val", "212", "4.4000000000000004")}</c:ser>`;
  const file = docx('<w:p><w:r><w:drawing><c:chart r:id="chart"/></w:drawing></w:r></w:p>', {
    "word/_rels/document.xml.rels": '<Relationships><Relationship Id="chart" Target="chart.xml"/></Relationships>',
    "word/chart.xml": `<c:chartSpace><c:title><a:p><a:t>Cats &amp;</a:t><a:br/><a:t>dogs</a:t></a:p></c:title>
      ${series("Cats", 1)}${series("Dogs", 0)}</c:chartSpace>`,
  });
  expect(await read("a.docx", file)).toEqual(["Cats & dogs", "Town | Lake", "Cats | 212 | 4.4", "Dogs"]);
});

test("a picture is no paragraph, and a row with a long cell has its paragraphs counted", async () => {
  const cells = [paragraph("1"), paragraph("2") + paragraph("3"), paragraph("4"), paragraph("5")];
  const body = `<w:p><w:r><w:drawing/></w:r></w:p><w:tbl><w:tr><w:tc>${cells.join("</w:tc><w:tc>")}</w:tc></w:tr></w:tbl>`;
  expect(await placesOf("a.docx", docx(body))).toEqual([1, 2, 3, 4, 5].map((n) => `${n}: paragraph ${n}`));
});

test.each<[string, Parameters<typeof read>[1], string]>([
  ...["po", "json", "xlf", "srt", "xlsx"].map((extension): [string, string, string] => [
    `a.${extension}`,
    "Text.",
    "is not plain text",
  ]),
  ["a.docx", docx('<w:altChunk r:id="a"/>'), "embeds another file"],
  ["a.docx", zip({ "word/document.xml": `<w:document ${W}><w:body>${paragraph("Cut")}` }), "is damaged"],
  ["a.txt", Buffer.from("Z\xfcge", "latin1"), "is not UTF-8 text. In your editor"],
  ["a.md", Buffer.from("Zug", "utf16le"), "is not UTF-8 text"],
  ["a.html", Buffer.from("<p>Z\xfcge", "latin1"), "declares no charset"],
  ["a.rtf", "", "Save or export it as .docx"],
  ["a.txt", "{\\rtf1", "Save or export it as .docx"],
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
