import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../files/folders";
import { scratch } from "../files/testing/scratch";

/** Submits to stand-ins of Slurm's commands, of which `sbatch` refuses a job whose arguments hold `refused`. */
function submit(refused: string, ...flags: string[]) {
  const folder = scratch();
  const command = (name: string, body = "") =>
    writeFileSync(path.join(folder, name), `#!/bin/sh\necho ${name} "$@" >>calls\n${body}`, { mode: 0o755 });
  command("sbatch", `case "$*" in *${refused}*) exit 1 ;; esac\necho "7;cluster"`);
  command("scancel");
  const result = spawnSync(
    "bash",
    [packagePath("environment/slurm/submit.sh"), ...flags, "survey", "2", "run", "s.yaml"],
    {
      cwd: folder,
      env: { PATH: `${folder}:${process.env.PATH}` },
      encoding: "utf8",
    },
  );
  return { ...result, calls: readFileSync(path.join(folder, "calls"), "utf8").trim().split("\n") };
}

test("the shards are an array job, which the merging job waits for", () => {
  const { status, calls } = submit("--mem", "--mem=none");
  expect([status, calls]).toEqual([
    0,
    [expect.stringMatching(/--array=1-2 .*survey.sbatch 2 run s.yaml$/), expect.stringContaining("afterany:7 ")],
  ]);
});

test("if the merging job is refused, no shard stays in the queue", () => {
  const { status, stdout, calls } = submit("merge.sbatch");
  expect([status, stdout, calls.at(-1)]).toEqual([1, "", "scancel 7"]);
});
