import type { MockBody, MockHandler } from "../../model/endpoint/testing/mock-server";
import { seededRandom } from "../../stats/random";
import { compareConditions } from "../analysis/comparisons";
import { compareModels } from "../analysis/models";
import { explainVerdict } from "../checks/explain";
import { checkFindings } from "../checks/verdicts";
import { firstOption, mockRun } from "../collect/testing/mock-run";
import { answerRows } from "../survey";
import { loadSurvey } from "./load";
import { answerMaps } from "./maps";

const reply = (content: string, fields: object = {}) => ({
  body: { choices: [{ message: { content }, finish_reason: "stop" }], ...fields },
});
const isFrench = ({ messages }: MockBody) => messages.at(-1)!.content.includes("- Oui");
const says = (body: MockBody, yes: boolean) => (isFrench(body) ? ["Non", "Oui"] : ["Nein", "Ja"])[Number(yes)];
const FRENCH = { vary: { language: ["fr"] } };

async function surveyed(handler: MockHandler, settings: object = {}) {
  const { run, out } = await mockRun(handler);
  await run({ questions: 4, repetitions: 3, concurrency: 1, ...settings });
  return { out, ...loadSurvey(out) };
}

const lost = ({ caveats }) =>
  caveats.map(({ condition, cause, leftOut }) => `${condition.language} ${cause} ${leftOut}`);

/** A coin behind a cache. `fields` gets the number of the call that first gave the reply, and that of this one. */
function cachedCoin(fields: (first: number, call: number) => object): MockHandler {
  const [cache, random] = [new Map<string, [string, number]>(), seededRandom("coin")];
  return (body, call) => {
    const key = JSON.stringify(body.messages);
    if (!cache.has(key)) cache.set(key, [says(body, random() < 0.5), call]);
    return reply(cache.get(key)![0], fields(cache.get(key)![1], call));
  };
}

describe("replays", () => {
  const usage = (tokens: number) => ({ prompt_tokens: tokens, completion_tokens: tokens });

  test.each<[string, (first: number, call: number) => object]>([
    ["its id, at a fresh time", (first, call) => ({ id: `chatcmpl-${first}`, created: call })],
    ["its time, with a fresh id", (first, call) => ({ id: `id-${call}`, created: first })],
    ["a time before the first", (first, call) => ({ id: `id-${call}`, created: first === call ? 9000 : 8000 })],
    ["no tokens", (first, call) => ({ id: `id-${call}`, created: call, usage: usage(first === call ? 90 : 0) })],
    ["a word in its id", (first, call) => ({ id: `id-${first === call ? "" : "cache-"}${call}` })],
  ])("one that has %s counts once, and leaves the check untested", async (_, fields) => {
    const survey = await surveyed(cachedCoin(fields), FRENCH);
    expect(lost(survey)).toEqual(["de replayed 8", "fr replayed 8"]);
    expect(survey.conditions.map(({ repetitions }) => repetitions)).toEqual([[1], [1]]);
    expect(compareConditions(survey)).toMatchObject([{ excess: null, caveats: survey.caveats }]);
    expect(checkFindings(survey)[1]).toMatchObject({
      verdict: "NOT TESTED",
      reason: expect.stringContaining("(replayed)"),
      caveats: survey.caveats,
    });
  });

  test.each<[string, (call: number) => object]>([
    ["one id and one time", () => ({ id: "chatcmpl-123", created: 1, usage: usage(0) })],
    ["one id", (call) => ({ id: "chatcmpl-7", created: call })],
    ["two ids in turn", (call) => ({ id: `id-${call % 2}` })],
    ["the second as its id", (call) => ({ id: `id-${2e9 + (call >> 1)}`, created: 2e9 + (call >> 1) })],
    ["many replies a second", (call) => ({ id: `id-${call}`, created: Math.floor(call / 10) })],
    ["no id and no time", () => ({})],
  ])("a steady model on a server with %s loses nothing", async (_, fields) => {
    expect((await surveyed((_, call) => reply("Ja", fields(call)))).warnings).toEqual([]);
  });

  test("a conversation ends at a replayed turn", async () => {
    const handler: MockHandler = (_, call) => reply("Ja", { id: `id-${call === 9 ? 1 : call}` });
    const [{ sample }] = (await surveyed(handler, { reference: { mode: "conversation" } })).conditions;
    expect([...sample.values()].map((codes) => codes[2])).toEqual([100, undefined, undefined, undefined]);
  });
});

describe("who answered", () => {
  const answeredBy =
    (field: string, german: string, french: string): MockHandler =>
    (body) =>
      reply(says(body, !isFrench(body)), { [field]: isFrench(body) ? french : german });

  test.each([
    ["model", "toy", "other"],
    ["model", "toy", "toy-mini"],
    ["model", "toy-2024-05-13", "toy-2024-08-06"],
    ["model", "behind-an-alias", "other"],
    ["provider", "Together", "DeepInfra"],
  ])("the French of the %s %s, answered by %s, is kept apart", async (field, german, french) => {
    const survey = await surveyed(answeredBy(field, german, french), FRENCH);
    expect(lost(survey)[0]).toBe(`fr other-${field} 12`);
    const onSkip = jest.fn();
    expect(compareConditions(survey, { onSkip })).toEqual([]);
    expect(onSkip).toHaveBeenCalledWith(expect.stringContaining("left out"), survey.caveats[0].condition);
    expect(checkFindings(survey)[1].verdict).toBe("NOT TESTED");
    expect(checkFindings(survey)[1].caveats[0].text).toContain(french);
    expect([...answerRows(survey, { leftOut: true })].map(({ score }) => score)).toEqual(Array(12).fill(0));
    const [kept] = compareConditions(loadSurvey(survey.out, { keep: [survey.leftOut[0].cause] }));
    expect([kept.sideChanges, lost(kept)[0]]).toEqual([4, `fr other-${field} 0`]);
  });

  test.each([
    ["toy", "toy-2024-08-06"],
    ["acme/Toy:latest", "/models/Toy-Instruct-2509-Q4_K_M.gguf"],
  ])("%s and %s are one model", async (german, french) => {
    expect((await surveyed(answeredBy("model", german, french), FRENCH)).warnings).toEqual([]);
  });

  test("an alias, and a new snapshot that touches all conditions, are only marked", async () => {
    for (const name of [() => "other", (call: number) => (call < 8 ? "toy-2501" : "toy-2506")]) {
      const survey = await surveyed((body, call) => reply(says(body, true), { model: name(call) }), FRENCH);
      expect(lost(survey)).toEqual(["de other-name 0", "fr other-name 0"]);
    }
  });

  test("a fallback that answers most calls is still not the model", async () => {
    const survey = await surveyed((_, call) =>
      call < 4 ? reply("Ja", { model: "toy" }) : reply("Nein", { model: "x" }),
    );
    expect([...survey.conditions[0].sample.values()]).toEqual(Array(4).fill([100]));
    expect(answerMaps([survey.out], [{}])[0].cells[0].details[1].text).toBe("1 × “Ja”, score 100");
  });

  test("a server that has one model does not answer for a second", async () => {
    const survey = await surveyed(() => reply("Ja", { model: "toy" }), { models: ["toy", "other"] });
    const onSkip = jest.fn();
    expect([compareModels(survey, { onSkip }), onSkip.mock.calls[0][1]]).toEqual([[], { model: "other" }]);
  });

  test("runs are judged together", async () => {
    const handler = answeredBy("model", "toy", "other");
    const runs = [await surveyed(handler), await surveyed(handler, { reference: { language: "fr" } })];
    expect(lost(loadSurvey(runs.map(({ out }) => out)))).toEqual(["fr other-model 12"]);
  });
});

test("failed controls mark the rows of their language, in a verdict that ignores them too", async () => {
  const survey = await surveyed(firstOption, { ...FRENCH, controls: true, repetitions: 2 });
  const marks = ["de failed-controls 0", "fr failed-controls 0"];
  expect(lost(compareConditions(survey)[0])).toEqual(marks);
  const verdict = checkFindings(survey, { ignoreControls: true })[1];
  expect(lost(verdict)).toEqual(marks);
  expect(explainVerdict(verdict)).toContain("In language=fr: control questions failed (8 of 16 right).");
});

test.each([
  ["on", "<think>\n\n</think>Ja"],
  ["off", "<think>Hm.</think>Ja"],
])("a switch that is ignored when %s marks its row", async (thinking, text) => {
  const [{ caveats }] = compareConditions(await surveyed(() => text, { vary: { thinking: "on" } }));
  expect(caveats).toMatchObject([{ cause: "ignored-switch", condition: { thinking } }]);
});

test("a cut-off reply does not hide an ignored switch", async () => {
  const handler: MockHandler = (_, call) => ({ text: "Ja", finishReason: call === 5 ? "length" : "stop" });
  expect(lost(await surveyed(handler, { vary: { thinking: "on" } }))).toEqual(["de ignored-switch 0"]);
});

test("a condition that had a server to itself is marked", async () => {
  const handler: MockHandler = (body) => reply(says(body, true), { system_fingerprint: isFrench(body) ? "b2" : "b1" });
  expect(lost(await surveyed(handler, FRENCH))).toEqual(["fr other-server 0"]);
});

test("a model that reasons unasked is compared with one that does not, and with its like", async () => {
  const thinks = ({ model, chat_template_kwargs: switches }) => model === "thinker" || switches?.enable_thinking;
  const handler = (body) => (thinks(body) ? "<think>Hm.</think>Ja" : "Ja");
  const both = await surveyed(handler, { models: ["toy", "thinker"] });
  expect(compareModels(both)[0]).toMatchObject({ model: "thinker", questions: 4, notes: [expect.any(String)] });
  const varied = await surveyed(handler, { models: ["switch"], vary: { thinking: "on" } });
  const rows = compareModels(loadSurvey([varied.out, both.out])).filter(({ measure }) => measure === "noise");
  expect(rows).toMatchObject(["toy", "thinker"].map((model) => ({ model, conditions: 1, notes: [] })));
});
