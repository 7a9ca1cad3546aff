/**
 * Finds the responses that a cache gave again. The same words twice prove nothing, since a model may well repeat
 * itself. So each sign is trusted only on a server that shows, in the same run, that the sign means something.
 */
import { extent, median } from "simple-statistics";
import { sha256 } from "../../files/hash";
import type { CallRecord } from "../records";
import { groupBy, type Trace } from "./trace";

/** In seconds. Twins that came back this far apart are stale, and calls that began this far apart were not sent together. */
const APART = 2;
/** In seconds, what the clocks of one service's machines may differ by. */
const CLOCKS_DIFFER = 60;
/** Of a replayed repetition: the share of its calls that are twins, and how many of those are stale. */
const LEAST = { twinShare: 1 / 2, stale: 3, staleShare: 1 / 3 };

interface Response {
  call: Trace;
  condition: number;
  /** The condition and the question: the same in each repetition. */
  request: string;
  /** The questions and the reply: the same for a response and its replays. */
  content: string;
  id?: string;
  created?: number;
  tokens?: number;
}

const laterOnes = (groups: Response[][]): Response[] => groups.flatMap((group) => group.slice(1));

/** A server with one id or a few, or a counter that starts anew, also gives the same id to different replies. */
function bySameId(responses: Response[]): Response[] {
  const named = responses.filter(({ id, created }) => id && !(created && created > 1e9 && id.endsWith(`${created}`)));
  const recurring = groupBy(named, ({ id }) => id!).filter((group) => group.length > 1);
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
function bySameTime(responses: Response[], shards: number): Response[] {
  let latest = -Infinity;
  const timed = responses.flatMap((each) =>
    each.created === undefined ? [] : { ...each, storedAt: (latest = Math.max(latest, each.created)) },
  );
  const groups = groupBy(timed, ({ created, request, content }) => `${created} ${request} ${content}`).filter(
    (group) => group.length > 1,
  );
  const twins = new Set<Response>(
    laterOnes(groups.map((group) => group.toSorted((a, b) => a.call.repetition - b.call.repetition))),
  );
  // Twins from two shards prove nothing, whose logs follow each other though they were written at once.
  const stale = new Set<Response>(
    groups
      .flatMap((group) => groupBy(group, ({ call }) => `${call.repetition % shards}`))
      .flatMap(([first, ...later]) => later.filter(({ storedAt }) => storedAt - first.storedAt >= APART)),
  );
  if (stale.size < LEAST.stale) return [];

  const repetitions = groupBy(timed, ({ call }) => `${call.repetition}`);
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
  const parts = repetitions.flatMap((calls) => groupBy(calls, ({ condition }) => `${condition}`));
  return [...repetitions, ...parts].some(isReplayed) ? [...twins] : [];
}

/** A later repetition is sent after an earlier one of its shard, so only a stored response can be much older. */
function byEarlierTime(responses: Response[], shards: number): Response[] {
  const alike = groupBy(responses, ({ call, request, content }) => `${call.repetition % shards} ${request} ${content}`);
  return alike.flatMap(([first, ...later]) =>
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

  /** `condition` tells the call's condition from the run's others. */
  add(call: Trace, condition: number, { reply: { id, created, usage, text, reasoning = "" } }: CallRecord): void {
    const said = `${call.questions.join("\0")}\0${text}\0${reasoning}`;
    const tokens = usage && text ? usage.promptTokens + usage.completionTokens : undefined;
    this.responses.push({
      call,
      condition,
      request: `${condition} ${call.questions[0]}`,
      content: said.length > 64 ? sha256(said) : said,
      id,
      created,
      tokens,
    });
  }

  /** Marks each replay but the first response. `shards` is the number that the run was merged from. */
  mark(shards: number = 1): void {
    for (const own of groupBy(this.responses, ({ call }) => call.asked)) {
      const replays = new Set(
        [bySameId, bySameTime, byEarlierTime, byOwnMark]
          .map((find) => find(own, shards))
          .flat()
          .map(({ call }) => call),
      );
      for (const call of replays) call.faults.push("replayed");
    }
  }
}
