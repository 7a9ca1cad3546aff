import { packagePath } from "../../files/folders";
import { readVersions } from "./versions";

const languagesOf = async (folder: string, ...versions: [string, string]) => {
  const [a, b] = versions.map((name) => packagePath("data", "examples", folder, name));
  return (await readVersions(a, b)).languages;
};

test("a site has its languages, and a folder with five English texts among eight has none", async () => {
  expect(await languagesOf("site", "en", "de")).toEqual({ a: "en", b: "de" });
  expect(await languagesOf("faithful", "original", "translation")).toEqual({});
});
