/** The notebooks that run a model, on tiny checkpoints with random weights. */
import path from "node:path";
import { packagePath } from "../files/folders";
import { TINY } from "../model/testing/checkpoints";
import { useScratch } from "../model/testing/scratch";
import { executeNotebook } from "../notebook/report/execute";
import { cleared, readNotebook } from "../notebook/report/file";
import { withSettings } from "../notebook/report/parameters";

const scratch = useScratch();

/** Far from the checkout's `.env`, and with no endpoint of the developer's. */
async function shown(name: string, settings: Record<string, string>): Promise<string> {
  for (const name of Object.keys(process.env)) if (name.startsWith("LLM_")) delete process.env[name];
  const { notebook } = withSettings(cleared(readNotebook(packagePath("notebooks", name))), settings);
  expect(await executeNotebook({ file: path.join(scratch.folder(), name) }, notebook, () => {})).toBeUndefined();
  expect(notebook.cells.filter(({ skipped }) => skipped)).toEqual([]);
  const outputs = notebook.cells.flatMap(({ outputs = [] }) => outputs);
  const text = outputs.map((output) => output["text"] ?? output["data"]["text/plain"]).join("\n");
  expect(text).not.toMatch(/NaN|undefined|LaBSE|SmolLM/);
  return text.replace(/\s+/g, " ");
}

test("sampling a run", async () => {
  const text = await shown("14-sampling-a-run.ipynb", { model: TINY.llama, questions: "2", repetitions: "2" });
  expect(text).toMatch(/disagree on \d of 6 prompts, when .*tiny-llama.* is asked 2 times/);
  expect(text).toMatch(/We expect \d\.\d of 2 questions to differ/);
});

test("DiffAlign by hand, whose cells hold their scores against the library's", async () => {
  const files = ["en", "de"].map((language) => packagePath("data", "examples", `night-train.${language}.txt`));
  const text = await shown("20-diffalign-by-hand.ipynb", { model: TINY.bert, files: JSON.stringify(files) });
  expect(text).toMatch(/The planted faults\. .*tiny-bert.*, layer 4/);
  expect(text).toMatch(/misses \d of 6 changes to a test sentence/);
});
