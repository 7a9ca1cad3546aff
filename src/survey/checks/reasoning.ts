/** The check `reasoning`: questions that are cut off in most repetitions, with thinking on against off. */
import { sum } from "simple-statistics";
import { mcnemarTest } from "../../stats/binomial";
import { paddedSum } from "../../stats/padded-bootstrap";
import { meanOfCounts, valuesOf } from "../analysis/counts";
import { SIGNIFICANCE } from "../analysis/excess";
import { sharesContext } from "../condition";
import { given, mapSample, type Code, type Codes } from "../sample";
import type { Aside, Check } from "./check";
import { codesByQuestion, READABLE, tooFewValid } from "./group";

const isTruncated = (code: Code): boolean => code === "truncated";

const mostlyCutOff = (codes: Codes): number =>
  Number(2 * given(codes).filter(isTruncated).length > given(codes).length);

export const reasoning: Check = {
  factor: "thinking",
  takes: (condition) => !sharesContext(condition) && ["on", "off"].includes(condition.thinking),
  settles: ["mode", "thinking"],
  needs: "a thinking mode: single questions with thinking on and off",
  baselines: ["off"],
  leastRepetitions: 1,
  dealing: "conditions",
  unit: "questions",
  unusable(answers) {
    if (answers.condition.thinking === "off") {
      const calls = sum([...answers.sample.values()].map((codes) => given(codes).length));
      return 2 * (answers.asked?.reasoned ?? 0) > calls
        ? "the model reasons even with thinking off"
        : tooFewValid(answers, READABLE);
    }
    if (answers.asked?.reasoned === 0) return "no thinking mode, since no reply holds any reasoning";
    return tooFewValid(answers, [...READABLE, "truncated"]);
  },
  // "In most repetitions" comes about more easily in few, so both conditions get as many.
  counted: (usable) => {
    const fewest = (question: string): number =>
      Math.min(...usable.map(({ sample }) => given(sample.get(question) ?? []).length));
    return usable.map((each) => ({
      ...each,
      sample: mapSample(each.sample, (codes, question) => given(codes).slice(0, fewest(question))),
    }));
  },
  untestable: ({ questions: { length } }) =>
    mcnemarTest(length, 0) > SIGNIFICANCE
      ? `too few questions: with ${length}, no effect can be told from chance`
      : undefined,
  statistic: () => ({
    width: 1,
    part(kinds, scaling) {
      const values = valuesOf(kinds, scaling, isTruncated);
      return (counts) => Number(meanOfCounts(counts[1], values) > 0.5) - Number(meanOfCounts(counts[0], values) > 0.5);
    },
    finish: ([surplus]) => surplus,
    // As in McNemar's test, a simulated surplus counts on either side.
    twoSided: true,
  }),
  describe(group, seed) {
    const { questions, tested } = group;
    const cutOff = codesByQuestion(group).map(({ sides }) => sides.map(mostlyCutOff));
    const changes = cutOff.map(([off, on]) => on - off);
    const count = (level: string, side: number, among: (question: string) => boolean): Aside[] => {
      const values = cutOff.filter((_, place) => among(questions[place])).map((sides) => sides[side]);
      return values.length > 0
        ? [{ measure: "cut off", level, estimate: sum(values), unit: "questions", of: values.length }]
        : [];
    };
    const budget = tested[1].asked?.budget ?? [];
    const [more, fewer] = [1, -1].map((sign) => changes.filter((change) => change === sign).length);
    const beside: Aside[] = [
      ...count("thinking on", 1, () => true),
      ...count("thinking off", 0, () => true),
      ...count("thinking on, budget questions", 1, (question) => budget.includes(question)),
      {
        measure: "McNemar's p",
        level: "on against off",
        estimate: mcnemarTest(more, fewer),
        unit: "p",
        of: more + fewer,
      },
    ];
    return { effect: paddedSum(changes, { lowest: -1, highest: 1, seed }), beside };
  },
};
