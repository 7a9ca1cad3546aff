import { seededRandom } from "../../stats/random";
import { ReplayWatch } from "./replays";
import type { Trace } from "./trace";

/**
 * A steady model whose calls take 1 to `slowest` seconds, asked as a run asks it. The first `cached` threads form a
 * condition that a cache replays from repetition `from` on. Counts the replays, and the calls that are taken for such.
 */
function asked({ threads, turns = 1, concurrency = 8, slowest = 12, cached = 0, from = 2 }, seed: number) {
  const random = seededRandom("server", seed);
  const free = Array<number>(concurrency).fill(2e9 + random());
  const cache = new Map<string, { created: number; end: number }>();
  const log: { call: Trace; condition: number; created: number; end: number; replay: boolean }[] = [];
  for (let repetition = 1; repetition <= 10; repetition++) {
    for (let thread = 0; thread < threads; thread++) {
      const slot = free.indexOf(Math.min(...free));
      for (let turn = 0; turn < turns; turn++) {
        const [question, now] = [`${thread} ${turn}`, free[slot]];
        const stored = cache.get(question);
        const replay = thread < cached && repetition >= from && stored!.end <= now;
        const created = replay ? stored!.created : Math.floor(now);
        const end = (free[slot] += replay ? 0.02 : 1 + (slowest - 1) * random() ** 2);
        if (!replay) cache.set(question, { created, end });
        const call = { repetition, turn, questions: [question], asked: "toy", faults: [] };
        log.push({ call, condition: turns > 1 ? thread : Number(thread < cached), created, end, replay });
      }
    }
  }
  const watch = new ReplayWatch();
  for (const { call, condition, created } of log.sort((a, b) => a.end - b.end))
    watch.watch(`${condition}`, call.questions)(call, { said: "Ja", created });
  watch.mark();
  return {
    replays: log.filter(({ replay }) => replay).length,
    marked: log.filter(({ call }) => call.faults[0]).length,
  };
}

const SEEDS = [...Array(10).keys()];

test.each([
  { threads: 2, turns: 30 },
  { threads: 2, turns: 30, slowest: 4 },
  { threads: 1 },
  { threads: 3 },
  { threads: 10, concurrency: 64 },
  { threads: 40, concurrency: 256 },
])("a slow server with no cache loses nothing when asked %j", (study) => {
  expect(SEEDS.map((seed) => asked(study, seed).marked)).toEqual(SEEDS.map(() => 0));
});

test.each([
  { threads: 40, cached: 40 },
  { threads: 40, cached: 40, from: 9 },
  { threads: 40, cached: 6 },
  { threads: 2, turns: 30, cached: 2, from: 6 },
])("a cache that keeps only the time is found when asked %j", (study) => {
  for (const seed of SEEDS) {
    const { replays, marked } = asked({ ...study, slowest: 3 }, seed);
    expect(marked).toBeGreaterThanOrEqual(Math.max(replays, 1));
  }
});
