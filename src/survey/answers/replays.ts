/**
 * Finds the responses that a cache gave again. The same words twice prove nothing, since a model may well repeat
 * itself. So each sign is trusted only on a server that shows, in the same run, that the sign means something.
 */
import { extent, median } from "simple-statistics";
import { remembered } from "../../remembered";
import type { Marks } from "./digest";
import { groupBy, type Trace } from "./trace";

/** In seconds. Twins that came back this far apart are stale, and calls that began this far apart were not sent together. */
const APART = 2;
/** In seconds, what the clocks of one service's machines may differ by. */
const CLOCKS_DIFFER = 60;
/** Of a replayed repetition: the share of its calls that are twins, and how many of those are stale. */
const LEAST = { twinShare: 1 / 2, stale: 3, staleShare: 1 / 3 };

interface Response {
  call: Trace;
  condition: string;
  /** Stands for the condition and the question: the same in each repetition. */
  request: number;
  /** Stands for the questions and the reply: the same for a response and its replays. */
  content: number;
  id?: string;
  created?: number;
  /** The latest time that the log had shown, up to this response. */
  storedAt: number;
  tokens?: number;
}

const laterOnes = (groups: Response[][]): Response[] => groups.flatMap((group) => group.slice(1));

/** Splits groups by a key, and keeps the parts that have more than one response. */
function recurringBy(groups: Response[][], keyOf: (response: Response) => unknown): Response[][] {
  return groups.flatMap((group) => {
    const firsts = new Map<unknown, Response>();
    const parts = new Map<Response, Response[]>();
    for (const each of group) {
      const first = firsts.get(keyOf(each));
      if (!first) firsts.set(keyOf(each), each);
      else (parts.get(first) ?? parts.set(first, [first]).get(first)!).push(each);
    }
    return [...parts.values()];
  });
}

/** The responses to one request that say the same. */
const alikeAmong = (responses: Response[]): Response[][] =>
  recurringBy(
    groupBy(responses, ({ request }) => request),
    ({ content }) => content,
  );

/** A server with one id or a few, or a counter that starts anew, also gives the same id to different replies. */
function bySameId(responses: Response[]): Response[] {
  const named = responses.filter(({ id, created }) => id && !(created && created > 1e9 && id.endsWith(`${created}`)));
  const recurring = recurringBy([named], ({ id }) => id);
  const isAlike = (group: Response[]): boolean => group.every(({ content }) => content === group[0].content);
  const varies = !recurring.flatMap((group) => groupBy(group, ({ request }) => request)).every(isAlike);
  if (varies || 2 * recurring.filter(isAlike).length <= recurring.length) return [];
  return laterOnes(recurring.flatMap((group) => groupBy(group, ({ content }) => content)));
}

/**
 * A fresh id with the time of an earlier response: its twin. A fast server, and one whose clock stands still, write
 * twins too, but not after other responses have shown that second to be long past. A slow server returns twins far
 * apart, but only those that were sent together, or that met by chance. A cache alone gives a repetition, or one
 * condition of it, all the different times of an earlier one, or a time before the last repetition was sent.
 */
function bySameTime(responses: Response[], alike: Response[][], shards: number): Response[] {
  const timed = responses.filter(({ created }) => created !== undefined);
  let latest = -Infinity;
  for (const each of timed) each.storedAt = latest = Math.max(latest, each.created!);
  const groups = recurringBy(alike, ({ created }) => created).filter(([{ created }]) => created !== undefined);
  const twins = new Set<Response>(
    laterOnes(groups.map((group) => group.toSorted((a, b) => a.call.repetition - b.call.repetition))),
  );
  // Twins from two shards prove nothing, whose logs follow each other though they were written at once.
  const stale = new Set<Response>(
    recurringBy(groups, ({ call }) => call.repetition % shards).flatMap(([first, ...later]) =>
      later.filter(({ storedAt }) => storedAt - first.storedAt >= APART),
    ),
  );
  if (stale.size < LEAST.stale) return [];

  const repetitions = groupBy(timed, ({ call }) => call.repetition);
  const sentAt = new Map(
    repetitions.flatMap((calls) => {
      const times = calls.flatMap(({ call, created }) => (call.turn === 0 ? created! : []));
      return times.length > 0 ? [[calls[0].call.repetition, median(times)] as const] : [];
    }),
  );
  const isReplayed = (calls: Response[]): boolean => {
    const own = calls.filter((each) => twins.has(each));
    if (own.length < LEAST.twinShare * calls.length) return false;
    const [earliest, last] = extent(own.map(({ created }) => created!));
    const reached = Math.max(last, sentAt.get(calls[0].call.repetition - 1) ?? last);
    // The clock stands at the first shard's end while the other shards are read.
    const needed = Math.max(LEAST.stale, (LEAST.staleShare * own.length) / shards);
    return reached - earliest >= APART && own.filter((each) => stale.has(each)).length >= needed;
  };
  const parts = repetitions.flatMap((calls) => groupBy(calls, ({ condition }) => condition));
  return [...repetitions, ...parts].some(isReplayed) ? [...twins] : [];
}

/** A later repetition is sent after an earlier one of its shard, so only a stored response can be much older. */
function byEarlierTime(alike: Response[][], shards: number): Response[] {
  return recurringBy(alike, ({ call }) => call.repetition % shards).flatMap(([first, ...later]) =>
    later.filter(
      ({ call, created = Infinity }) =>
        call.repetition > first.call.repetition && created < (first.created ?? -Infinity) - CLOCKS_DIFFER,
    ),
  );
}

/** Some caches give a fresh id and time, but count no tokens, or say "cache" in the id. */
function byOwnMark(responses: Response[]): Response[] {
  const counts = responses.some(({ tokens, call }) => tokens || call.provider);
  const isCached = ({ id }: Response): boolean => /\bcached?\b/i.test(id ?? "");
  const namesHits = !responses.every(isCached);
  const isMarked = (each: Response): boolean => (counts && each.tokens === 0) || (namesHits && isCached(each));
  return responses.some(isMarked) ? laterOnes(groupBy(responses, ({ content }) => content)).filter(isMarked) : [];
}

export class ReplayWatch {
  private readonly responses: Response[] = [];
  private readonly requests = new Map<string, number>();
  /** By the questions, and then by the reply. */
  private readonly contents = new Map<string, Map<string, number>>();
  private count = 0;

  /** Gives the function that notes each response to these questions, in the condition that has this key. */
  watch(condition: string, questions: readonly string[]): (call: Trace, marks: Marks) => void {
    const next = (): number => this.count++;
    const request = remembered(this.requests, `${condition} ${questions[0]}`, Infinity, next);
    const contents = remembered(this.contents, questions.join("\0"), Infinity, () => new Map<string, number>());
    return (call, { id, created, tokens, said }) => {
      const content = contents.get(said) ?? contents.set(said, next()).get(said)!;
      this.responses.push({ call, condition, request, content, id, created, storedAt: 0, tokens });
    };
  }

  /** Marks each replay but the first response. `shards` is the number that the run was merged from. */
  mark(shards: number = 1): void {
    for (const own of groupBy(this.responses, ({ call }) => call.asked)) {
      const alike = alikeAmong(own);
      const found = [bySameId(own), bySameTime(own, alike, shards), byEarlierTime(alike, shards), byOwnMark(own)];
      for (const { call } of new Set(found.flat())) call.faults.push("replayed");
    }
  }
}
