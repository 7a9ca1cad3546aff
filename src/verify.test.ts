import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "./files/folders";
import { useScratch } from "./model/testing/scratch";
import { verifyRuns } from "./verify";

const scratch = useScratch();
const SOUND = packagePath("results", "labse-geometry");

function copy(): string {
  const run = path.join(scratch.folder(), "run");
  cpSync(SOUND, run, { recursive: true });
  return run;
}

const hashedFile = (run: string) => Object.keys(jest.requireActual(path.join(run, "manifest.json")).files)[0];

test("runs that are verified side by side keep their order, their faults and their errors", async () => {
  const [changed, unreadable] = [copy(), copy()];
  const name = hashedFile(SOUND);
  writeFileSync(path.join(changed, name), "{}");
  rmSync(path.join(unreadable, name));
  mkdirSync(path.join(unreadable, name));
  const runs = verifyRuns([SOUND, changed, unreadable]);
  expect((await runs.next()).value).toEqual({ run: SOUND, faults: [], notices: [] });
  expect((await runs.next()).value).toMatchObject({ run: changed, faults: [`${name} does not match its hash`] });
  await expect(runs.next()).rejects.toMatchObject({ code: "EISDIR" });
});
