import { InvalidArgumentError, Option, type Command } from "commander";
import { UserError } from "../errors";
import { writeReports, type ReportOptions } from "../notebook/report/write";
import { wholeNumber } from "./arguments";
import { print, printable, warn } from "./output";
import { withProgress } from "./progress";

function setting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give NAME=VALUE, such as level=0.01.");
  return { ...earlier, [name]: value };
}

/** The last line of a command that has made a run. */
export function printReportHint(run: string): void {
  const word = /^[\w@%+=:,./-]+$/.test(run) ? run : `'${run.replaceAll("'", "'\\''")}'`;
  print(`To read it in reports: npx konkordanz report --run ${word}`);
}

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("execute notebooks, and write their HTML reports with an index")
    .argument("[notebooks...]", "notebooks or folders of them (default: ./notebooks, or else those of Konkordanz)")
    .option("--frozen", "leave out the notebooks that run a model")
    .addOption(
      new Option("--run <run>", "only the notebooks that suit this run, and on this run").conflicts(["save", "check"]),
    )
    .addOption(
      new Option("--set <name=value>", "another value for a parameter; may be repeated")
        .argParser(setting)
        .conflicts(["save", "check"]),
    )
    .option("--out <dir>", "the folder for the reports (default: reports, or with --run reports/RUN)")
    .option("--jobs <n>", "notebooks to run at once (default: as many as cores and memory allow)", wholeNumber(1))
    .option("--svg", "also write each figure as an SVG file, for a paper (needs Chromium or Chrome)")
    .option("--save", "also write each executed notebook back, with its outputs and a picture of each figure")
    .addOption(
      new Option(
        "--check",
        "fail if a notebook's saved outputs are out of date, or a figure lacks its picture",
      ).conflicts("save"),
    )
    .action(report);
}

async function report(notebooks: string[], options: Omit<ReportOptions, "watch">): Promise<void> {
  const { index, failed, stale, undrawn, warnings } = await writeReports(notebooks, {
    ...options,
    watch: async ({ file, runsModel, number, total }, work) => {
      console.error(`[${number}/${total}] ${file}${runsModel ? " (runs a model)" : ""}`);
      const start = performance.now();
      const failure = await withProgress(work);
      if (failure)
        console.error(printable(`${file} failed in ${failure.where}:\n${failure.cause.replace(/^/gm, "  ")}`));
      else console.error(`      ${file} done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
    },
  });
  warn(warnings);
  console.log(index);
  if (undrawn) console.error(`warning: Some figures were saved without a still picture. ${undrawn}`);
  for (const [file, what] of stale) console.error(`${file} is out of date in ${what}`);
  const faults = [
    failed.length > 0 && `${failed.join(", ")} failed, for the cause given above.`,
    stale.size > 0 && `Out of date: ${[...stale.keys()].join(", ")}. To refresh, give --save in place of --check.`,
  ].filter(Boolean);
  if (faults.length > 0) throw new UserError(faults.join(" "));
}
