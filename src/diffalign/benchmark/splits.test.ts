import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { pinnedFiles } from "../../files/download";
import * as folders from "../../files/folders";
import { sha256 } from "../../files/hash";
import { goldFolder, jsonLines, scratchFolder, toyRows } from "../testing/toy-benchmark";
import { BENCHMARK_LANGUAGES, benchmarkFolder, readGold } from "./gold";

// The real test split is held out, so made-up rows on a local server stand in for it.
const rows = Object.fromEntries(BENCHMARK_LANGUAGES.map((language) => [language, toyRows(language, 3)]));
const server = createServer(({ url }, response) => response.end(jsonLines(rows[url!.slice(1)])));
const [real, home] = [pinnedFiles(), process.cwd()];
const nameOf = (split: string, language: string) => `swissgov-rsd/${split}/gold_admin_${language}.jsonl`;

function standIn(hashOf = (language: string) => sha256(jsonLines(rows[language]))) {
  const [pins, { port }] = [path.join(scratchFolder(), "pins.json"), server.address() as AddressInfo];
  const files = BENCHMARK_LANGUAGES.map((language) => [
    nameOf("test", language),
    { url: `http://127.0.0.1:${port}/${language}`, sha256: hashOf(language) },
  ]);
  writeFileSync(pins, JSON.stringify({ format: 1, files: Object.fromEntries(files) }));
  jest.spyOn(folders, "packagePath").mockReturnValue(pins);
  jest.spyOn(folders, "dataFolder").mockReturnValue(scratchFolder());
  process.chdir(scratchFolder());
}

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close().closeAllConnections());
afterEach(() => {
  process.chdir(home);
  jest.restoreAllMocks();
});

test("the test split is pinned beside dev, at the same commit", () => {
  for (const language of BENCHMARK_LANGUAGES)
    expect(real[nameOf("test", language)].url).toBe(real[nameOf("dev", language)].url.replace("/dev/", "/test/"));
});

test("test names that split, also beside a project's folder of tests, but not beside gold files", async () => {
  standIn();
  mkdirSync("test");
  expect(readGold(await benchmarkFolder("test"))).toEqual(readGold(goldFolder(rows)));
  writeFileSync("test/gold_admin_de.jsonl", jsonLines(rows.de));
  expect(await benchmarkFolder("test")).toBe("test");
});

test("a split that is not the pinned one is refused", async () => {
  standIn(() => sha256("other"));
  await expect(benchmarkFolder("test")).rejects.toThrow("does not have the pinned SHA-256");
});
