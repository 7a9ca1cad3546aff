import { existsSync } from "node:fs";
import path from "node:path";
import { Option, type Command } from "commander";
import { UserError } from "../../errors";
import { writeWhole } from "../../files/write";
import { questionsOf } from "../../survey/rewrite/load";
import { planRewrite, type PlanOptions, type RewritePlan } from "../../survey/rewrite/plan";
import { FILES, ROLES } from "../../survey/rewrite/records";
import { rolesFor, rolesFrom } from "../../survey/rewrite/roles";
import { previewRewrite } from "../../survey/rewrite/rounds";
import { loadRules, takeFromStudy } from "../../survey/rewrite/rules";
import { runRewrite } from "../../survey/rewrite/run";
import { disputedRows, requireOutsideRun, sheetCsv } from "../../survey/rewrite/sheet";
import { names, wholeNumber } from "../arguments";
import { print, printable, warn } from "../output";
import { concurrencyOption, semicolonsOption, separatorOf, withReporting } from "./common";
import { HOW_TO_FILL, statusLines } from "./sheets";

interface RewriteFlags extends Omit<PlanOptions, "rules" | "scales" | "thinking"> {
  out?: string;
  sheet?: string;
  semicolons?: boolean;
  writer?: string;
  reviewers?: string[];
  rules?: string;
  study?: string;
  thinking?: "on" | "off";
  concurrency?: number;
  dryRun?: boolean;
  simulated?: boolean;
}

function printRewritePreview(plan: RewritePlan): void {
  const { prompts, least, most } = previewRewrite(plan);
  for (const { role, prompt } of prompts) print(`--- ${role}`, prompt, "");
  print(`${plan.jobs.length} variants in about ${least} to ${most} calls, and a few controls. Nothing was asked.`);
}

async function rewrite(source: string | undefined, flags: RewriteFlags): Promise<void> {
  const { endpoint, scales } = takeFromStudy(flags.study);
  const questions = questionsOf(source, flags.language);
  const thinking = flags.thinking && flags.thinking === "on";
  const plan = planRewrite(questions, { ...flags, rules: loadRules(flags.rules), scales, thinking });
  const roles = rolesFor(rolesFrom(process.env, flags, endpoint), flags.out);
  for (const role of ROLES)
    console.error(printable(`${role}: ${roles[role].name} (${roles[role].baseUrl ? "endpoint" : "embedded"})`));
  warn(plan.notices);
  if (flags.dryRun) return printRewritePreview(plan);
  const { out, concurrency, simulated } = flags;
  if (!out) throw new UserError("Name the run's folder with --out.");
  const beside = path.join(out, "..", `${path.basename(path.resolve(out))}.review.csv`);
  const sheet = flags.sheet ?? beside;
  requireOutsideRun(sheet, out);

  const result = await withReporting((reporting) =>
    runRewrite(plan, { out, roles, concurrency, simulated, ...reporting }),
  );
  warn(result.warnings);
  print(
    ...statusLines(result.variants),
    `${result.calls.length} calls stored in ${out}, ${result.asked} of them asked now.`,
    `The questionnaire is ${path.join(out, FILES.questionnaire)}.`,
  );
  const rows = disputedRows(result);
  if (rows.length === 0) return;
  if (existsSync(sheet)) return print(`${sheet} exists and was left alone. "survey sheet ${out}" writes a new sheet.`);
  writeWhole(sheet, sheetCsv(rows, separatorOf(flags)));
  print(
    `The disputed variants are in ${sheet}. ${HOW_TO_FILL} Then:`,
    `  konkordanz survey settle ${sheet} --questionnaire ${out} --out FILE`,
  );
}

export function addRewriteCommand(survey: Command): void {
  survey
    .command("rewrite")
    .description("have one model write variants or a translation and two others review them; run again, it resumes")
    .argument("[questionnaire]", "a questionnaire, or an earlier rewrite (default: the built-in one)")
    .option("--out <run>", "the run's folder")
    .option("--language <code>", "the language of the originals, where the questionnaire has several")
    .option("--tones <list>", "the tones to write (default without --translate: plain,colloquial)", names)
    .option("--translate <list>", "the languages to translate into, such as es,pt-br", names)
    .option("--questions <list>", "keep to these ids", names)
    .option("--replace", "also rewrite cells that hold a wording, unless a person has accepted it")
    .option("--writer <model>", "default: LLM_WRITER_NAME, or LLM_NAME")
    .option("--reviewers <first,second>", "default: LLM_REVIEWER1_NAME and LLM_REVIEWER2_NAME", names)
    .option("--candidates <n>", "fresh tries after a failed repair (default: 3)", wholeNumber(0, 20))
    .option("--no-controls", "do not test the reviewers with another question's wording")
    .option("--max-tokens <n>", "for one reply, with its reasoning (default: 1024)", wholeNumber(1))
    .addOption(new Option("--thinking <switch>", "default: each model's own").choices(["on", "off"]))
    .option("--seed <n>", "of the candidates (default: 0)", wholeNumber(0))
    .option("--rules <file>", "your own rules, tones or prompts (YAML)")
    .option("--study <file>", "a study file whose scales and endpoint settings apply")
    .option("--sheet <file>", "where the disputed variants go (default: RUN.review.csv)")
    .addOption(semicolonsOption())
    .addOption(concurrencyOption())
    .option("--dry-run", "show the prompts and the number of calls, and ask nothing")
    .option("--simulated", "the endpoints are mocks, and no models")
    .addHelpText(
      "after",
      `
All roles use LLM_BASE_URL and LLM_API_KEY, unless one has its own: LLM_WRITER_BASE_URL,
LLM_REVIEWER1_API_KEY and so on. With no address, or the address "embedded", a model runs here.`,
    )
    .action(rewrite);
}
