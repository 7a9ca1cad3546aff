import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "../testing/toy-benchmark";
import { readAllVersions } from "./versions";

const TEXTS: Record<string, string> = {
  de: "Die Gemeinde holt den Abfall jeden Dienstag ab, und wer seinen Sack zu früh hinausstellt, zahlt eine Gebühr.",
  en: "The council collects the rubbish every week, and anyone who leaves their bag outside too early pays a fee.",
  fr: "La commune ramasse les déchets chaque mardi, et celui qui sort son sac trop tôt doit payer une taxe.",
  it: "Il comune ritira i rifiuti ogni martedì, e chi mette fuori il proprio sacco troppo presto paga una tassa.",
};

function folderOf(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** Each word is a file and, after a colon, the language of its text. */
const siteOf = (files: string) =>
  folderOf(Object.fromEntries(files.split(" ").map((file) => [file.split(":")[0], TEXTS[file.split(":")[1]] ?? "40"])));

function page(language: string, links: Record<string, string>, head = "") {
  const tags = Object.entries(links).map(([tag, href]) => `<link rel="alternate" hreflang="${tag}" href="${href}">`);
  return `<html lang="${language}"><head>${tags.join("")}${head}</head><body><p>${TEXTS[language]}</p></body></html>`;
}

async function read(folder: string, places: string[] = [""], languages?: string[]) {
  const within = (file: string) => path.relative(folder, file);
  const { pages, leftOut } = await readAllVersions(
    places.map((place) => path.join(folder, place)),
    { languages },
  );
  return [
    ...pages.map(({ a, b }) => `${within(a.name)}>${within(b.name)}`),
    ...leftOut.map(({ file }) => within(file)),
  ].join(" ");
}

test.each([
  ["de/a.md fr/a.html it/a.md it/b.md", "de/a.md>fr/a.html de/a.md>it/a.md it/b.md"],
  ["a.de.html a.fr.html b_de.txt b_fr.md", "a.de.html>a.fr.html b_de.txt>b_fr.md"],
  ["a_d.txt:de a_f.txt:fr a_i.txt:it", "a_d.txt>a_f.txt a_d.txt>a_i.txt"],
  ["DE-a.md FR-a.md b/de.md b/fr.md", "DE-a.md>FR-a.md b/de.md>b/fr.md"],
  ["Deutsch/a.md:de Français/a.md:fr", "Deutsch/a.md>Français/a.md"],
  ["www/gov/de_CH/a.md www/gov/rm/a.md:it", "www/gov/de_CH/a.md>www/gov/rm/a.md"],
  ["how-to.de-CH.md how-to.fr-CH.md", "how-to.de-CH.md>how-to.fr-CH.md"],
  ["how-to-de.md:de how-to-fr.md:fr", "how-to-de.md>how-to-fr.md"],
  ["a.md:fr plan-it.md:fr a.de.md:de plan-it.de.md:de", "a.md>a.de.md plan-it.md>plan-it.de.md"],
  [
    "de/it/a.md:de de/hr/a.md:de fr/it/a.md:fr fr/hr/a.md:fr de/b.md fr/b.md",
    "de/b.md>fr/b.md de/hr/a.md>fr/hr/a.md de/it/a.md>fr/it/a.md",
  ],
  ["a.md:en b.md:en c.md:en hr/a.md:en de/a.md:de de/hr/a.md:de", "a.md>de/a.md hr/a.md>de/hr/a.md b.md c.md"],
  ["de/a.md:de fr/a.md:de", "de/a.md>fr/a.md"],
  ["a.md:de de/a.md:de fr/a.md:fr README.txt:en de/a.po", "de/a.md>fr/a.md a.md README.txt de/a.po"],
])("one folder is parted into its languages: %s", async (files, expected) => {
  expect((await read(siteOf(files))).split(" ").sort()).toEqual(expected.split(" ").sort());
});

test("the languages choose the versions of one folder and their order, and name the main one", async () => {
  const site = siteOf("a.md de/a.md fr/a.md it/a.md");
  expect(await read(site, [""], ["fr-CH", "en", "de"])).toBe("fr/a.md>a.md fr/a.md>de/a.md");
  await expect(read(siteOf("de/a.md fr/a.md"), [""], ["de", "it"])).rejects.toThrow(
    "no version in Italian, but in de, fr",
  );
  await expect(read(siteOf("a.md:de b.md:de"))).rejects.toThrow("does not hold two languages");
  await expect(read(siteOf("annex_d.md:en annex_f.md:en"))).rejects.toThrow("does not hold two languages");
  await expect(read(site, ["a.md"])).rejects.toThrow("is one file");
});

test.each([
  ['<meta http-equiv="refresh" content="0; url=/de/">', ["index"]],
  [`<p>${TEXTS.en}`, ["index", "a", "b"]],
])("a start page above the languages' folders is no version: %s", async (start, names) => {
  const site = folderOf({
    "index.html": start,
    "404.html": "",
    "robots.txt": "User-agent: *",
    ...Object.fromEntries(["de", "fr"].flatMap((tag) => names.map((name) => [`${tag}/${name}.html`, TEXTS[tag]]))),
  });
  const pairs = names.toSorted().map((name) => `de/${name}.html>fr/${name}.html`);
  expect(await read(site)).toBe(`${pairs.join(" ")} 404.html index.html`);
  await expect(read(site, [""], ["de", "it"])).rejects.toThrow("no version in Italian");
});

test("a page is compared or named whatever it is called, and one that cannot be read gives that reason", async () => {
  const names = ["de/fees", "fr/fees", "de/a.aspx"];
  const site = folderOf({
    ...Object.fromEntries(names.map((name) => [name, page(name.slice(0, 2), {})])),
    "de/app.js": 'const page = "<html>";',
    "fr/b.docx": "",
  });
  expect(await read(site, ["de", "fr"])).toBe("de/fees>fr/fees de/a.aspx fr/b.docx");
  expect((await readAllVersions([site])).leftOut.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("is damaged"),
    expect.stringContaining("is not plain text"),
  ]);
});

test("several files or folders are each compared with the first, in their own language", async () => {
  const site = siteOf("de/a.md:de de/b.md:de fr/a.md:fr it/a.md:it it/b.md:it de/c.po");
  expect(await read(site, ["it", "fr", "de"])).toBe("it/a.md>fr/a.md it/a.md>de/a.md it/b.md>de/b.md it/b.md de/c.po");
  const { pages } = await readAllVersions(["de", "fr", "it"].map((language) => path.join(site, language, "a.md")));
  expect(pages.map(({ version }) => version?.languages)).toEqual([
    { a: "de", b: "fr" },
    { a: "de", b: "it" },
  ]);
  await expect(read(site, ["de", "fr", "it"], ["de", "fr"])).rejects.toThrow("a tag for each version");
});

describe("hreflang", () => {
  test.each([
    ["https://example.org/de/steuern.html", "https://example.org/fr/imp%C3%B4ts.html#top"],
    ["/de/steuern/", "/fr/impôts"],
    ["../de/steuern.html", "../fr/impôts.html"],
    ["//example.org/site/de/steuern.php", "//example.org/site/fr/impôts.php?from=de"],
    ["https://example.org/?id=1", "https://example.org/?id=2"],
  ])("pairs pages with translated names by %s", async (de, fr) => {
    const others = { de: "/de/abfall.html", fr: "/fr/dechets.html" };
    const site = folderOf({
      "de/steuern.html": page("de", { de, fr }),
      "fr/impôts.html": page("fr", { de, fr }),
      "de/abfall.html": page("de", others),
      "fr/dechets.html": page("fr", others),
    });
    const expected = "de/abfall.html>fr/dechets.html de/steuern.html>fr/impôts.html";
    expect([await read(site), await read(site, ["de", "fr"])]).toEqual([expected, expected]);
  });

  test("tells the languages of one flat folder, also by canonical addresses and by links one way", async () => {
    const site = folderOf({
      "steuern.html": page("de", {
        "de-CH": "steuern.html",
        "fr-CH": "impots.html",
        "it-CH": "https://example.org/?p=7",
      }),
      "impots.html": page("fr", {}),
      "saved.html": page("it", {}, '<link rel="canonical" href="https://example.org/?p=7">'),
      "allein.html": page("de", {}),
    });
    expect(await read(site)).toBe("steuern.html>impots.html steuern.html>saved.html allein.html allein.html");
  });

  test("goes before a name that means another page, but not where all pages link to the home page", async () => {
    const [gift, poison] = [
      { en: "/en/present.html", de: "/de/geschenk.html" },
      { en: "/en/gift.html", de: "/de/gabe.html" },
    ];
    const home = { en: "/en/", de: "/de/" };
    const site = folderOf({
      "en/present.html": page("en", gift),
      "de/geschenk.html": page("de", gift),
      "en/gift.html": page("en", poison),
      "de/gabe.html": page("de", poison),
      "de/gift.html": page("de", home),
      ...Object.fromEntries(
        ["en/index", "de/index", "en/a", "de/a", "en/b"].map((name) => [`${name}.html`, page(name.slice(0, 2), home)]),
      ),
    });
    expect((await read(site, ["en", "de"])).split(" ")).toEqual([
      ...["en/a.html>de/a.html", "en/gift.html>de/gabe.html", "en/index.html>de/index.html"],
      ...["en/present.html>de/geschenk.html", "en/b.html", "de/gift.html"],
    ]);
  });
});
