/** Runs an experiment over a benchmark page by page, so that it can be resumed, and split among machines. */
import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { z } from "zod";
import { writeWhole } from "../../files/write";
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import { attemptRun, type RunFields } from "../../runs/lifecycle";
import { manifestToResume, type Facts } from "../../runs/manifest";
import { writeMerged, type MergeOptions } from "../../runs/shards";
import type { PageSample } from "../benchmark/sample";
import { encodedPairs, type EncodedPair } from "../encode/encoded-pairs";
import { requireRoom } from "../encode/room";
import type { MethodOptions } from "../method/method";
import type { Pair } from "../text/pairs";
import { layersOf, modelFields, runFields, SEED, type ExperimentOptions } from "./details";
import { pageFiles, readShardPages, removePending, writeShardPairs, type Measured } from "./page-files";

/** What a run does with its model. */
interface PageWork<P extends Pair, Result> {
  /** To encode. By default those of the options. */
  layers?: readonly number[];
  /** The pair model, if it uses one. */
  reader?: Encoder;
  /** For the manifest's details. */
  facts?: Facts;
  measure(pair: EncodedPair<P>, layers: readonly number[]): Result | Promise<Result>;
  /** The content of a page's file, from the results of its pairs. */
  store(results: Result[]): Buffer | string;
}

export interface PagedKind<P extends Pair, Result = unknown> {
  name: string;
  /** Names the progress. */
  task: string;
  pairSchema: z.ZodType<P>;
  begin(
    encoder: Encoder,
    options: MethodOptions,
    pairs: readonly P[],
  ): PageWork<P, Result> | Promise<PageWork<P, Result>>;
  /** Writes the run's files from those of its pages, with no model. */
  finish(run: string, measured: Measured<P>, onProgress?: OnProgress): void | Promise<void>;
}

/** Maps `items` one after the other, as a task of `total` steps. */
export async function stepwise<T, U>(
  { task, total, onProgress }: { task: string; total: number; onProgress?: OnProgress },
  items: Iterable<T>,
  work: (item: T, place: number) => U | Promise<U>,
): Promise<U[]> {
  const results: U[] = [];
  onProgress?.({ task, done: 0, total });
  for (const item of items) {
    results.push(await work(item, results.length));
    onProgress?.({ task, done: results.length, total });
    // A log's progress is written by a timer, which needs its turn.
    await setImmediate();
  }
  return results;
}

/**
 * Has `work` write the files of a run, unless it is complete already. A run that was begun with another model, other
 * settings or other input is refused.
 */
export async function completeRun(out: string, fields: RunFields, work: () => Promise<void>): Promise<void> {
  await attemptRun(out, fields, (earlier) => ({
    fields,
    facts({ models, details: { published, ...details }, inputs, version }) {
      const { name, revision, precision } = models[0] ?? {};
      const release = earlier?.complete ? undefined : version;
      const reader = models.find((model) => model.name !== name);
      const facts = { model: name, revision, precision, "pair model": reader, ...details, variant: published };
      return { ...facts, "input files": inputs, "release of Konkordanz": release };
    },
    work,
  }));
  removePending(out);
}

/** Writes a run or a shard of it. A page that an earlier attempt finished is not encoded again. */
export async function collectPages<P extends Pair, Result>(
  kind: PagedKind<P, Result>,
  encoder: Encoder,
  input: PageSample<P>,
  options: ExperimentOptions & MethodOptions,
): Promise<void> {
  const { out, shard, onProgress } = options;
  const work = await kind.begin(encoder, options, input.pairs);
  const layers = layersOf({ depth: encoder.depth, layers: work.layers ?? options.layers });
  const layered = { ...options, layers };
  const fields = runFields(kind.name, encoder, input, layered, work.facts);
  if (work.reader) fields.models.push(modelFields(work.reader));
  const pages = pageFiles(out, input.pairs, shard);

  async function measureOpenPages(): Promise<void> {
    const open = pages.filter(({ file }) => !existsSync(file));
    // Progress starts at the finished pages, which would otherwise pass for speed in the estimate of the time left.
    const report = (): void => onProgress?.({ task: kind.task, done: pages.length - open.length, total: pages.length });
    report();
    const pairs = open.flatMap((page) => page.pairs);
    const results: Result[] = [];
    for await (const pair of encodedPairs(encoder, pairs, layered)) {
      if (results.push(await work.measure(pair, layers)) < open[0].pairs.length) continue;
      writeWhole(open.shift()!.file, work.store(results.splice(0)));
      report();
    }
  }

  // Before the lock, so that refused work leaves no folder.
  if (!manifestToResume(out, kind.name)?.complete) requireRoom(encoder, input.pairs, layered);
  await completeRun(out, fields, async () => {
    await measureOpenPages();
    const measured = { pairs: input.pairs, pages, layers, seed: SEED };
    if (shard) writeShardPairs(out, measured);
    else await kind.finish(out, measured, onProgress);
  });
}

/** Joins all shards of a run into the run that one machine would have made. It needs no model and no benchmark. */
export async function mergePages<P extends Pair>(
  kind: PagedKind<P>,
  runs: readonly string[],
  { onProgress, ...options }: MergeOptions,
): Promise<void> {
  const { shards, measured } = readShardPages(kind.pairSchema, runs);
  await writeMerged(shards, options, () => kind.finish(options.out, measured, onProgress));
}
