import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { UserError } from "../../errors";
import { importAnswers } from "../../survey/answers/import/import";
import { addCompareCommand } from "./compare";

const folder = mkdtempSync(path.join(tmpdir(), "konkordanz-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Simulated answers to ten questions: in each language, Yes to the first so many. */
async function runOf(name: string, yes: Record<string, number>, repetitions: number) {
  const rows = Object.entries(yes).flatMap(([language, count]) =>
    Array.from({ length: 10 * repetitions }, (_, row) => {
      return `toy,${language},q${row % 10},${Math.floor(row / 10) + 1},${row % 10 < count ? 100 : 0}`;
    }),
  );
  const [table, out] = [path.join(folder, `${name}.csv`), path.join(folder, name)];
  writeFileSync(table, ["model,language,question,repetition,score", ...rows].join("\n"));
  await importAnswers(table, { out, simulated: true });
  return out;
}

async function compare(...words: string[]) {
  const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addCompareCommand(program);
  const spies = (["log", "error"] as const).map((name) => jest.spyOn(console, name).mockImplementation(() => {}));
  try {
    await program.parseAsync(["compare", ...words], { from: "user" });
    const [stdout, stderr] = spies.map((spy) => spy.mock.calls.join("\n"));
    return { stdout, stderr };
  } finally {
    jest.restoreAllMocks();
  }
}

let run: string;
beforeAll(async () => (run = await runOf("languages", { fr: 7, de: 1, it: 1 }, 10)));

test("--json lists each condition with its side changes, its excess and its p-values", async () => {
  const near = (value: number) => expect.closeTo(value, 12);
  expect(JSON.parse((await compare(run, "--json")).stdout)).toMatchObject([
    {
      condition: { model: "toy", language: "fr" },
      reference: { model: "toy", language: "de" },
      sideChanges: 6,
      excess: { estimate: 6, low: expect.closeTo(2.7, 1), high: expect.closeTo(8.65, 1) },
      p: { excess: 1e-4, wilcoxon: 1 / 32, mcnemar: near(1 / 32) },
      pHolm: { excess: 2e-4, wilcoxon: 1 / 16, mcnemar: near(1 / 16) },
    },
    {
      condition: { language: "it" },
      sideChanges: 0,
      excess: { estimate: 0, low: 0, high: expect.closeTo(2.3, 0.5) },
      pHolm: { excess: 1, wilcoxon: 1, mcnemar: 1 },
    },
  ]);
});

test("the table names model, origin and reference, and gives corrected p-values", async () => {
  const { stdout } = await compare(run, "--reference", "Language=FR");
  expect(stdout).toMatch(/^toy \(simulated\)\n\nAgainst model=toy, language=fr\n/);
  const row = stdout.split("\n").find((line) => line.startsWith("language=de"));
  expect(row?.split(/ {2,}/).join(" | ")).toBe(
    "language=de | 6/10 | 0.0 | 6.0 [2.7, 8.6] | 0.00020 | 6/10 | 0/6 | 0.063 | −60.0 [−86.5, −14.9] (10) | 0.063 | 0/100, 0/100 | 0/100, 0/100",
  );
});

test("one repetition gives null and a warning, never 0", async () => {
  const once = await runOf("once", { de: 0, fr: 6 }, 1);
  const { stdout, stderr } = await compare(once, "--json");
  expect(JSON.parse(stdout)).toMatchObject([
    { sideChanges: null, excess: null, pHolm: { excess: null, wilcoxon: 1 / 32 } },
  ]);
  expect(stderr).toContain("One repetition gives no noise estimate");
  expect((await compare(once)).stdout).toMatch(/language=fr +6\/10( +n\/a){4} +6\/0/);
});

test("one condition has nothing to compare, until a second run joins it", async () => {
  const [german, french] = [await runOf("german", { de: 0 }, 2), await runOf("french", { fr: 3 }, 2)];
  expect(await compare(german, "--json")).toEqual({
    stdout: "[]",
    stderr: expect.stringContaining("Nothing to compare"),
  });
  expect(JSON.parse((await compare(french, german, "--json")).stdout)).toMatchObject([{ toYes: 3 }]);
});

test("a user's mistake names its cause", async () => {
  await expect(compare(run, "--reference", "language=rm")).rejects.toThrow(UserError);
  await expect(compare(run, "--reference", "de")).rejects.toThrow("FACTOR=LEVEL");
  await expect(compare(run, "--within", "tone")).rejects.toThrow('no factor "tone"');
  await expect(compare(folder)).rejects.toThrow("is not a run");
});
