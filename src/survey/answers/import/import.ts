import path from "node:path";
import { sha256OfFile } from "../../../files/hash";
import { workbookNamed } from "../../../files/workbook";
import { writeRun, type RunFields } from "../../../runs/lifecycle";
import { writeLog } from "../../../runs/log";
import type { Manifest } from "../../../runs/manifest";
import { readStudy } from "../../design/study";
import { detailsOf, RECORDS_FORMAT, recordsFolder, SURVEY, type Details } from "../../records";
import { modelsOf } from "../../survey";
import { findPublished } from "./locate";
import { readAnswerTable, type TableImportOptions } from "./table";

export interface ImportOptions extends TableImportOptions {
  out: string;
  /** Who collected the answers. */
  credit?: string;
  /** The answers are made up, for a test or a calibration. */
  simulated?: boolean;
  /** A study file, which gives each question's scale and reverse coding, and the reference. */
  study?: string;
  /** For the manifest. */
  command?: string;
}

/**
 * Makes a run of answers collected elsewhere. `source` is a CSV or a workbook of scores or replies, or a published set by its name:
 * `ballot-answers`, `ballot-codes`, `gpt4-repetitions`, `gpt4o-greedy` or `apertus-values`.
 * Nothing is written unless the whole source could be read.
 */
export async function importAnswers(source: string, options: ImportOptions): Promise<Manifest> {
  const published = await findPublished(source);
  const files = published?.files ?? [workbookNamed(source)?.file ?? source];
  const { records, reference, notes } = published
    ? { ...published.set.read(files), reference: published.set.reference }
    : readAnswerTable(source, options, options.study ? readStudy(options.study) : undefined);
  const details: Details = {
    format: RECORDS_FORMAT,
    records: "codes",
    planned: records.length,
    reference,
    caveats: notes,
  };
  const fields: RunFields = {
    kind: SURVEY,
    origin: options.simulated ? "simulated" : "imported",
    command: options.command ?? "importAnswers",
    models: modelsOf(records).map((name) => ({ name })),
    seeds: {},
    credit: options.credit ?? published?.set.credit,
    inputs: Object.fromEntries(files.map((file) => [path.basename(file), sha256OfFile(file)])),
    details,
  };
  const work = (): void => writeLog(recordsFolder(options.out), records);
  return writeRun(options.out, { fields, work }, (earlier) => detailsOf(options.out, earlier).records === "codes");
}
