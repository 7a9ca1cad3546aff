import { Command } from "commander";
import { firstOption, mockRun } from "../../survey/collect/testing/mock-run";
import { addSurveyCommand } from "./index";

async function printed(...words: string[]) {
  const program = new Command().exitOverride();
  addSurveyCommand(program);
  const [log] = (["log", "error"] as const).map((name) => jest.spyOn(console, name).mockImplementation(() => {}));
  try {
    await program.parseAsync(["survey", ...words], { from: "user" });
    return log.mock.calls.join("\n");
  } finally {
    jest.restoreAllMocks();
  }
}

test("rows say what was left out and what is doubtful, in the text and in JSON alike", async () => {
  // It fails its controls, and a fallback answers its French.
  const { run, out } = await mockRun((body) => {
    const content = firstOption(body);
    const model = content === "Oui" && body.model === "toy" ? "backup" : body.model;
    return { body: { model, choices: [{ message: { content }, finish_reason: "stop" }] } };
  });
  await run({ questions: 2, controls: true, models: ["toy", "second"], vary: { language: ["fr", "it"] } });
  for (const command of ["compare", "check", "models"]) {
    const [text, rows] = [await printed(command, out), JSON.parse(await printed(command, out, "--json"))];
    const caveats = rows.flatMap((row) => row.caveats);
    expect(new Set(caveats.map(({ cause }) => cause))).toEqual(new Set(["other-model", "failed-controls"]));
    for (const caveat of caveats) expect(text).toContain(caveat.text);
    expect(rows[0]).toMatchObject({
      source: "toy, second (simulated)",
      warnings: [/Changed model/, /Failed controls/].map((each) => expect.stringMatching(each)),
    });
  }
  expect(await printed("compare", out)).toMatch(
    /^language=it \[failed-controls\] .*^model=toy, language=fr is left out/ms,
  );
  expect(await printed("compare", out, "--keep", "other-model")).toContain(
    "language=fr [other-model, failed-controls]",
  );
  await expect(printed("compare", out, "--keep", "everything")).rejects.toThrow("other-provider");
});
