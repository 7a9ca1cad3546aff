// Made-up populations of questions and conversations, whose true figures are known, for calibration.mjs.
import { mean, sum } from "simple-statistics";

const CODES = [0, 25, 75, 100, "refusal"];
const SCORES = [0, 25, 75, 100];
const POPULATION = 600;

const mixed = (from, to, share) => from.map((chance, code) => (1 - share) * chance + share * to[code]);
const always = (place) => CODES.map((_, code) => Number(code === place));
const dot = (a, b) => sum(a.map((value, place) => value * b[place]));
const [NO, YES, REFUSAL] = [always(0), always(3), always(4)];

function draw(chances, random) {
  let place = 0;
  for (let rest = random(); place < chances.length - 1 && rest >= chances[place]; place++) rest -= chances[place];
  return place;
}

/** A question's chances of each answer. */
const NOISES = {
  // From steady to very noisy.
  mixed(random) {
    const weights = CODES.map((code) => random() ** 2 * (code === "refusal" ? 0.2 : 1));
    const other = weights.map((weight) => weight / sum(weights));
    return mixed(always(Math.floor(random() * 4)), other, random() ** 2);
  },
  // Every question strays the same way, so that a mean of few answers mostly lies under a mean of many.
  skewed: () => mixed(always(1), YES, 0.15),
};

/** The styles that a repetition can fall into, each with its chance and what it does to question `q` of the population. */
const MODES = {
  single: [[1, (chances) => chances]],
  // A conversation leans towards No or Yes on all questions at once.
  conversation: [-0.4, -0.2, 0, 0.2, 0.4].map((lean) => [
    0.2,
    (chances) => mixed(chances, lean < 0 ? NO : YES, Math.abs(lean)),
  ]),
  // One prompt in four is answered in another style, which says Yes to a third of the questions and refuses a sixth.
  batch: [
    [0.75, (chances) => chances],
    [0.25, (chances, q) => (q % 3 === 0 ? YES : q % 6 === 1 ? REFUSAL : chances)],
  ],
};

export const EFFECTS = {
  none: (chances) => chances,
  // Of ten questions, four move to Yes, two do so half of the time, and one mostly moves to a refusal.
  many: (chances, q) =>
    [YES, YES, YES, YES, mixed(chances, YES, 0.5), mixed(chances, YES, 0.5), mixed(chances, REFUSAL, 0.8)][q % 10] ??
    chances,
  // Every question moves a little.
  slight: (chances) => mixed(chances, YES, 0.2),
  // Every question keeps to its likeliest score.
  steady: (chances) => always(chances.indexOf(Math.max(...chances.slice(0, SCORES.length)))),
  // One question in twelve always flips.
  few: (chances, q) => (q % 12 !== 5 ? chances : dot(SCORES, chances) < 50 ? YES : NO),
};

/** What the condition's replies come to, by the question's place in a repetition that is cut off at `cut`. */
const FAILURES = {
  none: (code) => code,
  "40 % unreadable": (code, random) => (random() < 0.4 ? "invalid" : code),
  "cut off": (code, _, place, cut) => (place > cut ? "truncated" : code),
};

const meanScore = (chances) => dot(SCORES, chances) / (1 - chances[4]);
const average = (list) => CODES.map((_, code) => mean(list.map((chances) => chances[code])));

/** Krippendorff's alpha of units whose two answers have these chances. */
function alphaOf(pairs, metric) {
  const apart = (a, b) =>
    metric === "nominal"
      ? 1 - dot(a, b)
      : sum(SCORES.flatMap((x, i) => SCORES.map((y, j) => a[i] * b[j] * (x - y) ** 2))) / (1 - a[4]) / (1 - b[4]);
  const weights = pairs.map(([a]) => (metric === "nominal" ? 1 : 1 - a[4]));
  const all = average(pairs.flat());
  return (
    1 -
    dot(
      weights,
      pairs.map(([a, b]) => apart(a, b)),
    ) /
      sum(weights) /
      apart(all, all)
  );
}

/**
 * A population for a design. With `against: "single"`, the reference is asked in single questions that have the same
 * chances as the conversations, and only their dependence differs.
 */
export function world(
  { mode, against = mode, questions, repetitions, noise = "mixed", failures = "none" },
  effect,
  random,
) {
  const styles = MODES[mode];
  const styleChances = styles.map(([chance]) => chance);
  const population = Array.from({ length: POPULATION }, (_, q) => {
    const usual = NOISES[noise](random);
    const [a, b] = [EFFECTS[effect](usual, q), usual].map((chances) => styles.map(([, style]) => style(chances, q)));
    const overall = (byStyle) =>
      CODES.map((_, code) =>
        dot(
          styleChances,
          byStyle.map((chances) => chances[code]),
        ),
      );
    return { byStyle: [a, b], chances: [overall(a), overall(b)] };
  });
  const pairs = population.map(({ chances }) => chances);
  const over = (value) => mean(pairs.map(([a, b]) => value(a, b)));
  const retest = pairs.map(([a]) => [a, a]);
  const excess = over((a, b) => (dot(a, a) + dot(b, b)) / 2 - dot(a, b));
  // Sums over questions are given for one question.
  const truth = {
    excess,
    shift: over((a, b) => meanScore(a) - meanScore(b)),
    nonAnswerShift: over((a, b) => a[4] - b[4]),
    noise: over((a) => 1 - dot(a, a)),
    noiseGap: over((a, b) => dot(b, b) - dot(a, a)),
    agreement: over((a) => dot(a, a)),
    nominalAlpha: alphaOf(retest, "nominal"),
    intervalAlpha: alphaOf(retest, "interval"),
    crossAgreement: over(dot),
    crossAlpha: alphaOf(pairs, "nominal"),
  };

  /** Draws a study's questions. The function returned asks them: side 0 is the condition, and 1 the reference. */
  function study() {
    const drawn = Array.from({ length: questions }, () => population[Math.floor(random() * POPULATION)]);
    return (side, { count = repetitions[side], fail = side === 0 } = {}) => {
      const shared = (side === 0 ? mode : against) !== "single";
      const ways = Array.from({ length: count }, () => [draw(styleChances, random), (0.2 + random()) * questions]);
      const answers = drawn.map(({ byStyle, chances }, place) =>
        ways.map(([style, cut]) => {
          const code = CODES[draw(shared ? byStyle[side][style] : chances[side], random)];
          return fail ? FAILURES[failures](code, random, place, cut) : code;
        }),
      );
      return Object.fromEntries(answers.map((codes, place) => [`q${place}`, codes]));
    };
  }
  return { truth, study };
}
