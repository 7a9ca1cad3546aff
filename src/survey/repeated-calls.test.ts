import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { callRecordSchema } from "./records";
import { MOST_REQUESTS, repeatedCallReader } from "./repeated-calls";

const lineOf = (record) => Buffer.from(`${JSON.stringify(record)}\n`);
const call = (more = {}) => ({
  condition: { model: "m", language: "fr" },
  repetition: 1,
  turn: 0,
  turns: 1,
  questions: [{ id: "q", options: [["Plutôt oui", 75]] }],
  prompt: "Ça va?",
  parameters: { temperature: 0 },
  reply: { text: "Plutôt oui", finishReason: "stop" },
  ...more,
});

test("repetitions of a call share their questions, and keep their own replies", () => {
  const read = repeatedCallReader(callRecordSchema);
  const stored = [call(), call({ repetition: 2, reply: { text: "Non", finishReason: "length" } })];
  const [first, second] = stored.map((record) => read(lineOf(record)));
  expect([first, second]).toEqual(stored);
  expect(first.questions).toBe(second.questions);
  expect(read(lineOf(call({ condition: { model: "other" } }))).questions).not.toBe(first.questions);
});

test("no reply stays in memory with its request", () => {
  setFlagsFromString("--expose-gc");
  const inUse = () => (runInNewContext("gc()"), process.memoryUsage().heapUsed);
  const read = repeatedCallReader(callRecordSchema);
  const reply = { text: "Non", reasoning: "Hm. ".repeat(50_000), finishReason: "stop" };
  const readNew = (place) => read(lineOf(call({ condition: { model: `m${place}` }, reply })));
  const [{ questions }, before] = [readNew(0), inUse()];
  for (let place = 1; place <= 100; place++) readNew(place);
  expect(inUse() - before).toBeLessThan(5e6);
  expect(readNew(0).questions).toBe(questions);
});

test("the requests of all conditions together are remembered only up to a number", () => {
  const read = repeatedCallReader(callRecordSchema);
  const first = read(lineOf(call()));
  for (let place = 0; place < MOST_REQUESTS; place++)
    read(lineOf(call({ condition: { model: `m${place % 100}` }, prompt: `${place}` })));
  const again = read(lineOf(call()));
  expect(again).toEqual(first);
  expect(again.questions).not.toBe(first.questions);
});

test("whatever a line holds, and however it is damaged, the shortcut gives the whole parse or nothing", () => {
  const read = repeatedCallReader(callRecordSchema);
  const text = fc.constantFrom("repetition", "turn", "parameters", ',"turn":', '","parameters":{', "é😀", "\\", "}\n");
  const levels = fc.dictionary(text, text, { maxKeys: 2 });
  const record = fc
    .record({
      condition: levels.map((more) => ({ model: "m", ...more })),
      repetition: fc.integer({ min: -1, max: 12 }),
      prompt: text,
      parameters: levels,
      reply: fc.record({ text, finishReason: text }),
    })
    .map(call);
  const damage = fc.option(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('{}",:0 x'))));
  let known = 0;
  const property = fc.property(record, damage, (stored, hit) => {
    const line = lineOf(stored);
    if (hit) line[hit[0] % line.length] = hit[1];
    const got = read(line);
    if (!got) return;
    known++;
    expect(got).toEqual(callRecordSchema.parse(JSON.parse(line.toString())));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(known).toBeGreaterThan(300);
});
