/** A fit: the models observe each page, and the labels then tune the untrained method and train the heads. */
import { UserError } from "../../../errors";
import { DEFAULT_ENCODER, DEFAULT_PAIR_MODEL } from "../../../model/checkpoint/source";
import type { Encoder } from "../../../model/encoding";
import type { GoldPair } from "../../benchmark/gold";
import { writePredictions } from "../../benchmark/predictions";
import { readGoldSample, type PageSample } from "../../benchmark/sample";
import { readingOf } from "../../encode/reading";
import { readAligned } from "../../encode/together";
import { featuresOf } from "../../method/features";
import { FIT_KIND, textPrint, type Head } from "../../method/head";
import { publicName, type MethodOptions } from "../../method/method";
import { pairLayersOf } from "../../method/pair-features";
import { loadReader } from "../../method/pair-head";
import { blendOf } from "../../method/untrained";
import { yardstickOf } from "../../method/yardstick";
import { pagesOf } from "../../text/pairs";
import { layersOf } from "../details";
import { goldPairSchema, readPages } from "../page-files";
import type { PagedKind } from "../runner";
import { observePlanted } from "./changes";
import { observe, observedPage, readObserved, type Observed, type ObservedTogether } from "./observed";
import { scoreFit } from "./score";
import { floorOf, outOfFoldPrefix, writeFit } from "./stored";
import { trainTogether } from "./together";
import { trainRounds } from "./train";
import { Trials } from "./trials";
import { tuneSteps } from "./tune";

/** A fit tries blends of this many layers, up to the last one that the method blends. */
const LAYERS_TRIED = 5;
/** One for each fold. */
const LEAST_PAGES = 5;

/** Reads a benchmark folder, or an even sample of its `pages`, and refuses now what would make the fit fail later. */
export function readFitInput(
  folder: string,
  options: { pages?: number; published?: boolean } = {},
): PageSample<GoldPair> {
  if (options.published)
    throw new UserError((spell) => `${spell("published")} is a variant of the plain method, which has nothing to fit.`);
  const input = readGoldSample(folder, options);
  const { length } = pagesOf(input.pairs);
  if (length < LEAST_PAGES) throw new UserError(`A fit needs ${LEAST_PAGES} pages or more, and has ${length}.`);
  return input;
}

const fittedModel = ({ identity, depth, width }: Encoder): Head["model"] => ({
  name: publicName(identity.name),
  revision: identity.revision,
  depth,
  width,
});

/** Only the default encoder brings a second model unasked. */
async function pairModelFor(
  encoder: Encoder,
  { quick, pairModel, onProgress }: MethodOptions,
): Promise<Encoder | undefined> {
  const isDefault = encoder.identity.name.toLowerCase() === DEFAULT_ENCODER.toLowerCase();
  const name = pairModel ?? (isDefault && !quick ? DEFAULT_PAIR_MODEL : undefined);
  return name === undefined ? undefined : loadReader(encoder, name, onProgress);
}

export const FIT: PagedKind<GoldPair, { alone: Observed; together?: ObservedTogether }> = {
  name: FIT_KIND,
  task: "Reading pages",
  pairSchema: goldPairSchema,

  async begin(encoder, options) {
    const { identity, depth } = encoder;
    const [blend, { unit }] = [blendOf({ ...encoder, ...identity }), readingOf(encoder, options)];
    const below = Array.from({ length: LAYERS_TRIED }, (_, i) => Math.max(0, blend.at(-1)! - i));
    const layers = layersOf({ depth, layers: [...below, ...blend] });
    const yardstick = await yardstickOf(encoder, { unit, layers });
    const observer = { model: fittedModel(encoder), unit, layers: blend };
    const reader = await pairModelFor(encoder, options);
    return {
      layers,
      reader,
      async measure({ pair, a, b }) {
        // In a page's file each pair has its own list of sentences, where V8 would store a reference to a shared one.
        const alone = await observe({ ...a, sentences: structuredClone(a.sentences) }, b, { yardstick, blend });
        if (!reader) return { alone };
        const [reading, planted] = await Promise.all([
          readAligned(reader, alone.evidence.moved, pairLayersOf(reader.depth)),
          observePlanted(reader, pair, alone.evidence.moved),
        ]);
        return { alone, together: { reading, planted } };
      },
      store: (pairs) =>
        observedPage({
          observer,
          pairs: pairs.map(({ alone }) => alone),
          reader: reader && { model: fittedModel(reader), layers: pairLayersOf(reader.depth) },
          together: reader && pairs.map(({ together }) => together!),
        }),
    };
  },

  async finish(run, measured, onProgress) {
    const { pairs: gold, pages, seed } = measured;
    const { observer, reader } = readObserved(pages[0]);
    const observed = readPages(measured, (page) => readObserved(page).pairs);
    const [trials, layers] = [new Trials(gold, seed), { tried: measured.layers, head: observer.layers }];

    const steps = await tuneSteps(trials, observed, { layers: layers.tried, onProgress });
    const evidence = observed.map((pair) => pair.evidence.moved);
    const features = evidence.map((pair) => featuresOf(pair, layers.head));
    const heads = await trainRounds(trials, evidence, () => features, { task: "Training heads", onProgress });
    const together =
      reader &&
      (await trainTogether(trials, measured, { reader, evidence, layers: layers.head, features }, onProgress));
    const { results, predictions } = await scoreFit({ trials, observed, layers, steps, heads, together }, onProgress);

    const seen = [...new Set(gold.map(({ a }) => textPrint(a)))].sort();
    const floor = floorOf(results.steps.at(-1)!);
    const head = { format: 1 as const, ...observer, floor, pages: seen, ...heads.at(-1)!.network };
    writeFit(run, results, head, together && { ...together.head, floor: floorOf(results.pair!) });
    writePredictions(outOfFoldPrefix(run), gold, predictions, { texts: false });
  },
};
