import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratch, scratchFile } from "../../files/testing/scratch";
import { verifyRun } from "../../kinds";
import { importAnswers } from "../answers/import/import";
import { freezeFigures } from "./frozen";

function verified(run: string) {
  const notices: string[] = [];
  return { faults: verifyRun(run, { onNotice: (notice) => notices.push(notice) }), notices };
}

const edit = (file: string, from: string | RegExp, to: string) =>
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

test("figures of earlier rules pass with a notice, and damaged records fail", () => {
  const run = scratch();
  cpSync(path.join(__dirname, "..", "collect", "testing", "format-1", "frozen"), run, { recursive: true });
  expect(verified(run)).toEqual({ faults: [], notices: [expect.stringMatching(/earlier rules.*survey freeze/)] });
  appendFileSync(path.join(run, "records", "000001.jsonl.br"), "x");
  expect(verified(run).faults).toEqual(["records/000001.jsonl.br does not match its hash"]);
});

test("renewed figures are recomputed, and those of later rules are refused", async () => {
  const out = path.join(scratch(), "run");
  await importAnswers(scratchFile("m.csv", "question,repetition,score\nq1,1,75\nq1,2,75"), { out });
  const file = freezeFigures(out);
  edit(file, /"rules":\d+,/, "");
  expect(verified(out).notices).toHaveLength(1);
  edit(file, '"answers":2', '"answers":3');
  expect(verified(out).faults).toEqual([expect.stringContaining("rest on 3 answers, and it holds 2")]);
  freezeFigures(out);
  expect(verified(out)).toEqual({ faults: [], notices: [] });
  edit(file, '"stable":1', '"stable":0');
  expect(verified(out).faults).toEqual(["figures.conditions.0.stable is frozen as 0, but the records give 1"]);
  edit(file, /"rules":\d+/, '"rules":99');
  expect(verified(out).faults).toEqual([expect.stringContaining("of a later release")]);
});
