/** Finds the calls that another model or provider answered than the rest. */
import { hasLevels, DEFAULT_LEVELS } from "../condition";
import { sameModel, sameWeights } from "../model-name";
import { countUp } from "../sample";
import { groupBy, type Trace, type Ungated } from "./trace";

/** By how much two conditions may differ in their share of one snapshot's calls. */
const EVEN_SPREAD = 0.25;

/** The calls of one condition, or of one control question. */
type Lot = { calls: Trace[]; isReference: boolean; isControl: boolean };

/** The names in `field`: first that which answered most of the reference, then by their calls in all. */
function ranked(lots: Lot[], field: "model" | "provider"): string[] {
  const [inReference, inAll] = [new Map<string, number>(), new Map<string, number>()];
  for (const { calls, isReference } of lots) {
    for (const own of groupBy(calls, (call) => call[field])) {
      const name = own[0][field];
      if (!name) continue;
      countUp(inReference, name, isReference ? own.length : 0);
      countUp(inAll, name, own.length);
    }
  }
  const lead = (counts: Map<string, number>, a: string, b: string): number => counts.get(b)! - counts.get(a)!;
  return [...inAll.keys()].sort((a, b) => lead(inReference, a, b) || lead(inAll, a, b) || (a < b ? -1 : 1));
}

/** A change of snapshot that touches all conditions alike is noise, and no effect of any. */
function isEvenlySpread(lots: Lot[], name: string): boolean {
  const shares = lots
    .filter(({ isControl }) => !isControl)
    .map(({ calls }) => calls.filter(({ model }) => model === name).length / calls.length);
  return Math.max(...shares) - Math.min(...shares) <= EVEN_SPREAD;
}

/**
 * The names that stand for the model that was asked for. Where none resembles its name, that is an alias, and stands
 * for the model that answered the reference, unless the survey asks that one too.
 */
function ownNames(lots: Lot[], asked: string, allAsked: string[]): string[] {
  const names = ranked(lots, "model");
  const main =
    names.find((name) => sameWeights(name, asked)) ??
    names.find((name) => !allAsked.some((other) => sameWeights(name, other)));
  if (main === undefined) return [];
  const fitting = names.filter(
    (name) => sameModel(name, main) && sameWeights(name, asked) === sameWeights(main, asked),
  );
  const versions = fitting.filter((name) => fitting.some((other) => !sameWeights(name, other)));
  return fitting.filter(
    (name) => !versions.includes(name) || sameWeights(name, versions[0]) || isEvenlySpread(lots, name),
  );
}

/** Marks the calls of a survey, whose runs are judged together. A response that names nobody is taken on trust. */
export function markOtherAnswerers({ conditions, controls, reference }: Ungated): void {
  const wanted = Object.entries({ ...DEFAULT_LEVELS, ...reference });
  const lots = [...conditions, ...controls].flatMap(({ condition, calls = [], ...rest }) => {
    const isControl = "expected" in rest;
    const isReference =
      !isControl && hasLevels(condition, Object.fromEntries(wanted.filter(([name]) => name in condition)));
    return groupBy(calls, ({ asked }) => asked).map((own) => ({
      model: condition.model,
      calls: own,
      isReference,
      isControl,
    }));
  });
  const allAsked = [...new Set(lots.map(({ calls }) => calls[0].asked))];
  for (const group of groupBy(lots, ({ model, calls }) => `${model}\0${calls[0].asked}`)) {
    const names = ownNames(group, group[0].calls[0].asked, allAsked);
    const isOwn = ({ model }: Trace): boolean => !model || names.includes(model);
    const [provider] = ranked(
      group.map((lot) => ({ ...lot, calls: lot.calls.filter(isOwn) })),
      "provider",
    );
    for (const { calls } of group) {
      for (const call of calls) {
        if (!isOwn(call)) call.faults.push("other-model");
        else if (call.provider && call.provider !== provider) call.faults.push("other-provider");
      }
    }
  }
}
