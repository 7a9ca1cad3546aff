/** Which method scores a pair. */
import path from "node:path";
import { UserError } from "../../errors";
import type { Encoder } from "../../model/encoding";
import { readingName, readingOf, type ReadingOptions } from "../encode/reading";
import { readHead, type Head } from "./head";
import { readPairHead, type PairHead, type PairModelOptions } from "./pair-head";
import { settingName, type Setting } from "./plain";
import { blendOf } from "./untrained";

export interface MethodOptions extends ReadingOptions, PairModelOptions {
  /** With a layer, the plain method on it. Without, our best. */
  layer?: number;
  center?: boolean;
  /** A run of `rsd fit` whose head scores the words, or `none`. By default ours, on the model that it was fitted on. */
  head?: string;
  /** Leaves the pair model out, for one model and the shortest wait. */
  quick?: boolean;
}

/** `name` says it all in words. Without a `plain` setting it is ours, without a `head` untrained, and without `pair` quick. */
export interface Method {
  name: string;
  layers: readonly number[];
  plain?: Setting;
  head?: Head;
  pair?: PairHead;
}

type Model = Pick<Encoder, "identity" | "kind" | "depth" | "width">;

/** Refuses options that contradict each other, which needs no model. */
export function checkMethod({ layer, center, head, published, quick, pairModel }: MethodOptions): void {
  const without = quick ? "quick" : layer !== undefined && "layer";
  if (without && pairModel !== undefined)
    throw new UserError((spell) => `${spell(without)} uses no pair model. Leave out that or ${spell("pairModel")}.`);
  if (layer !== undefined && head !== undefined)
    throw new UserError(
      (spell) =>
        `${spell("layer")} chooses the plain method, which has no head. Leave out ${spell("layer")} or ${spell("head")}.`,
    );
  if (layer === undefined && published)
    throw new UserError(
      (spell) =>
        `${spell("published")} needs ${spell("layer")}. Its authors used ${spell("layer", "20")} ${spell("center")} on Apertus 8B.`,
    );
  if (layer === undefined && center)
    throw new UserError((spell) => `${spell("center")} needs ${spell("layer")}. Our own method always centres.`);
  if (head !== undefined && head !== "none") readHead(head);
}

function headFor(model: Model, options: MethodOptions): Head | undefined {
  if (options.head === "none") return undefined;
  const [head, { unit }] = [readHead(options.head), readingOf(model, options)];
  const { name, revision, depth, width } = head.model;
  if (options.head === undefined) return revision === model.identity.revision && head.unit === unit ? head : undefined;
  // A copy of the model in a folder has another name and revision, so those are not asked of a head that is named.
  if (depth === model.depth && width === model.width && head.unit === unit) return head;
  throw new UserError(
    `The head in ${options.head} was fitted on ${name} by ${head.unit}, and does not suit ${model.identity.name} by ${unit}.`,
  );
}

/** The deepest layer that the method reads, which is known before the weights are. */
export function deepestLayerOf(model: Parameters<typeof blendOf>[0], { layer, head = "none" }: MethodOptions): number {
  return layer ?? Math.min(model.depth, (head === "none" ? blendOf(model) : readHead(head).layers).at(-1)!);
}

/** A result may be published, so it does not say where on this machine a checkpoint lies. */
export const publicName = (model: string): string => (path.isAbsolute(model) ? path.basename(model) : model);

/** The method that options stand for with this model. */
export function methodOf(model: Model, options: MethodOptions): Method {
  checkMethod(options);
  const [name, { precision }] = [publicName(model.identity.name), model.identity];
  const named = (method: string): string =>
    `${name} (${precision}), ${method}, ${readingName(readingOf(model, options))}`;
  if (options.layer !== undefined) {
    const plain = { layer: options.layer, center: options.center ?? false };
    return { name: named(`the plain method at ${settingName(plain)}`), layers: [plain.layer], plain };
  }
  const head = headFor(model, options);
  const layers = head?.layers ?? blendOf({ ...model, ...model.identity });
  const pair = head && !options.quick ? readPairHead(options.head) : undefined;
  if (!pair && options.pairModel !== undefined)
    throw new UserError(
      (spell) =>
        `${name} has no head here that reads a pair model. Make one with rsd fit and ${spell("pairModel")}, and give it as ${spell("head")}.`,
    );
  const fitted = head && head.model.name !== name ? ` of ${head.model.name}` : "";
  const scoring = head ? `the trained head${fitted}` : "the untrained method";
  const together = pair ? `, with the pair model ${publicName(options.pairModel ?? pair.model.name)}` : "";
  return { name: named(`${scoring} on layers ${layers.join(", ")}`) + together, layers, head, pair };
}
