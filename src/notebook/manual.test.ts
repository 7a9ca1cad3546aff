import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../files/folders";
import { Prose } from "./report/markdown";

const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync(packagePath("docs")).map((name) => `docs/${name}`)];

const outlines = new Map<string, { links: string[]; anchors: string[] }>();

function outline(file: string) {
  if (outlines.has(file)) return outlines.get(file)!;
  const links: string[] = [];
  const note = (href: string) => void links.push(href);
  const prose = new Prose("github");
  prose.render(readFileSync(file, "utf8"), "cell", { link: note, image: note, warn: () => {} });
  return outlines.set(file, { links, anchors: prose.headings.map(({ id }) => id) }).get(file)!;
}

function resolves(href: string, from: string): boolean {
  const [target, anchor] = href.split("#").map(decodeURIComponent);
  const file = target ? path.resolve(path.dirname(from), target) : from;
  return existsSync(file) && (!anchor || !file.endsWith(".md") || outline(file).anchors.includes(anchor));
}

test.each(PAGES.filter((page) => page.endsWith(".md")))("every relative link and anchor in %s resolves", (page) => {
  const file = packagePath(page);
  const relative = outline(file).links.filter((href) => !/^[a-z]+:/.test(href));
  expect(relative.filter((href) => !resolves(href, file))).toEqual([]);
});

test("a missing file or anchor is noticed", () => {
  const hrefs = ["formats.md#manifest", "formats.md#nowhere", "nowhere.md", "#nowhere"];
  expect(hrefs.map((href) => resolves(href, packagePath("docs/studies.md")))).toEqual([true, false, false, false]);
});
