/**
 * Finds the responses that a cache gave again. The same words twice prove nothing, since a model may well repeat
 * itself. So each sign is trusted only on a server that shows, in the same run, that the sign means something.
 */
import { sha256 } from "../../files/hash";
import type { CallRecord } from "../records";
import { groupBy, type Trace } from "./trace";

/** In seconds. Twins that began together and came back this far apart were not written together. */
const STALE_AFTER = 2;
/** In seconds, what the clocks of one service's machines may differ by. */
const CLOCKS_DIFFER = 60;
const LEAST_STALE = { twins: 3, share: 1 / 3 };

interface Response {
  call: Trace;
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
 * A fresh id with the time of an earlier response. A fast server, and one whose clock stands still, write twins within
 * a second too, but not after other responses have shown that second to be long past. Nor do twins from two shards
 * prove anything, whose logs follow each other though they were written at once.
 */
function bySameTime(responses: Response[], shards: number): Response[] {
  let latest = -Infinity;
  const timed = responses.flatMap((each) =>
    each.created === undefined ? [] : { ...each, storedAt: (latest = Math.max(latest, each.created)) },
  );
  const twins = groupBy(timed, ({ created, request, content }) => `${created} ${request} ${content}`);
  const waits = twins
    .filter((group) => group.length > 1)
    .flatMap((group) => groupBy(group, ({ call }) => `${call.repetition % shards}`))
    .flatMap(([first, ...later]) => later.map(({ storedAt }) => storedAt - first.storedAt));
  const stale = waits.filter((wait) => wait >= STALE_AFTER).length;
  // The clock stands at the first shard's end while the other shards are read.
  return stale >= Math.max(LEAST_STALE.twins, (LEAST_STALE.share * waits.length) / shards) ? laterOnes(twins) : [];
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
