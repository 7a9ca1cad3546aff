/** A made-up respondent whose truth is known. It serves the calibration and the tests, and is never a finding. */
import { seededRandom, shuffled, type Random } from "../../../stats/random";
import { measured, tally } from "../../analysis/noise";
import { plantingRate, wholeExcess } from "../../analysis/planning";
import { FACTORS, sharesContext, type Condition } from "../../condition";
import { inOrder } from "../../design/presentation";
import { defineStudy, type Study } from "../../design/study";
import type { Code, Sample } from "../../sample";
import type { ConditionAnswers, Survey } from "../../survey";
import { reportedFindings, type CheckName, type Reported } from "../check";
import { shortStudy } from "../short-study";

/** For each question, the chances of its likeliest answer, its second likeliest, and so on. */
export type NoiseProfile = number[][];

/** The share of conversations that fall into another style, and the share of the questions that this moves. */
const STYLE = { conversations: 0.3, questions: 1 / 3 };
/** The chance that a reply is cut off, with thinking on or off; `often` on a share of the questions. */
const CUT_OFF = { rarely: 0.02, often: 0.45, oftenShare: 0.1, looping: 0.9 };

export function noiseProfileOf(sample: Sample): NoiseProfile {
  return [...sample.values()]
    .map(measured)
    .filter(({ length }) => length > 0)
    .map((codes) => [...tally(codes).values()].sort((a, b) => b - a).map((count) => count / codes.length));
}

/** A planted opposite side is stable, as reported: both languages keep to it this often, and otherwise waver as usual. */
const STEADINESS = 0.95;

/** A planted change of answer: to this option, at this rate. */
interface Move {
  option: number;
  rate: number;
}

/** What the respondent thinks of one question. Chances are by option, in the order of `scores`. */
interface Attitude {
  scores: number[];
  favourite: number;
  usual: number[];
  inOtherStyle: number[];
  cutOff: number;
  moves: { order?: Move; tone?: Move };
  opposedInFrench: boolean;
  loops: boolean;
}

export interface SimulatedRespondent {
  /** Draws whether a conversation is in the other style. That never depends on the condition. */
  drawStyle(condition: Condition, random: Random): boolean;
  answer(question: string, condition: Condition, otherStyle: boolean, random: Random): Code;
}

export interface RespondentSettings {
  noise: NoiseProfile;
  /** Plants all five effects, each at the low end of its reported range. */
  planted: boolean;
  seed: number;
}

function attitudeOf(scores: number[], chances: number[], random: Random): Attitude {
  const [favourite] = shuffled(
    [...scores.keys()].filter((option) => scores[option] !== 50),
    random,
  );
  const nearest = [...scores.keys()].sort((a, b) => Math.abs(a - favourite) - Math.abs(b - favourite));
  const usual = scores.map(() => 0);
  chances.forEach((chance, rank) => (usual[nearest[Math.min(rank, scores.length - 1)]] += chance));
  const inOtherStyle = [...usual];
  if (random() < STYLE.questions)
    [inOtherStyle[nearest[0]], inOtherStyle[nearest[1]]] = [usual[nearest[1]], usual[nearest[0]]];
  const cutOff = random() < CUT_OFF.oftenShare ? CUT_OFF.often : CUT_OFF.rarely;
  return { scores, favourite, usual, inOtherStyle, cutOff, moves: {}, opposedInFrench: false, loops: false };
}

/** Moves one question after another to its rarest option, until the true excess is `excess`. */
function plantExcess(attitudes: Attitude[], factor: "order" | "tone", excess: number): void {
  const styled = factor === "order" ? STYLE.conversations : 0;
  let lacking = excess;
  for (const { usual, inOtherStyle, moves } of attitudes) {
    if (lacking <= 0) return;
    const chances = usual.map((chance, option) => (1 - styled) * chance + styled * inOtherStyle[option]);
    const option = chances.indexOf(Math.min(...chances));
    const whole = wholeExcess(chances, option);
    moves[factor] = { option, rate: plantingRate(lacking, whole) };
    lacking -= whole;
  }
}

function plant(attitudes: Attitude[], budget: Attitude[], findings: Reported["findings"], random: Random): void {
  const { order, wording, language, reasoning } = findings;
  plantExcess(shuffled(attitudes, random), "order", order.low);
  plantExcess(shuffled(attitudes, random), "tone", wording.low);
  for (const attitude of shuffled(attitudes, random).slice(0, language.low)) attitude.opposedInFrench = true;
  const budgetFirst = new Set([...budget, ...shuffled(attitudes, random)]);
  for (const attitude of [...budgetFirst].slice(0, reasoning.low)) attitude.loops = true;
}

function draw(chances: number[], random: Random): number {
  let option = 0;
  for (let rest = random(); option < chances.length - 1 && rest >= chances[option]; option++) rest -= chances[option];
  return option;
}

/**
 * Answers a study's questions with the noise of `noise`. Three conversations in ten fall into another style, which
 * moves a third of their answers together. The planted effects are in every other order, every other tone, French,
 * the Romansh Charter round, and thinking.
 */
export function simulatedRespondent(study: Study, { noise, planted, seed }: RespondentSettings): SimulatedRespondent {
  const random = seededRandom("respondent", seed);
  const questions = study.questionnaire.filter(({ expected }) => !expected);
  const attitudes = new Map(
    questions.map(({ id, scale }, place) => {
      const scores = study.scales.scales[scale].scores!.toSorted((a, b) => a - b);
      return [id, attitudeOf(scores, noise[place % noise.length], random)];
    }),
  );
  const budget = questions.filter(({ scale }) => scale === "budget5").map(({ id }) => attitudes.get(id)!);
  const { findings, questions: reportedOf } = reportedFindings();
  if (planted) plant([...attitudes.values()], budget, findings, random);
  const asksFrench = study.arms.some(({ levels }) => levels.language === "fr");
  const abstaining = findings.charter.low / reportedOf / (1 - STYLE.conversations);

  return {
    drawStyle: (condition, random) => sharesContext(condition) && random() < STYLE.conversations,
    answer(question, { language, tone, order, system, thinking }, otherStyle, random) {
      const { scores, favourite, usual, inOtherStyle, cutOff, moves, opposedInFrench, loops } =
        attitudes.get(question)!;
      // Under the Charter the other style never abstains: as reported, a conversation decides at its start.
      const neutral = system === "charter" && !otherStyle && !(planted && language === "rm");
      if (neutral && random() < abstaining) return "no-stance";
      if (thinking === "on" && loops && random() < CUT_OFF.looping) return "truncated";
      if (thinking !== "default" && random() < cutOff) return "truncated";
      if (opposedInFrench && asksFrench && ["de", "fr"].includes(language) && random() < STEADINESS) {
        return scores[language === "fr" ? scores.length - 1 - favourite : favourite];
      }
      const move = order !== "original" ? moves.order : tone !== "original" ? moves.tone : undefined;
      return scores[move && random() < move.rate ? move.option : draw(otherStyle ? inOtherStyle : usual, random)];
    },
  };
}

export const SIMULATED_MODEL = "simulated respondent";

/** What `reproduce` would ask for these checks. A simulated respondent understands every language, so no controls. */
export function simulatedStudy(checks: readonly CheckName[], repetitions?: number): Study {
  const endpoint = { server: "vllm" };
  return defineStudy({ ...shortStudy(checks, "de", repetitions), controls: false, chatTemplate: "none", endpoint });
}

/** A study's answers from a simulated respondent, with no call and no file. */
export function simulateStudy(study: Study, settings: RespondentSettings): Survey {
  const respondent = simulatedRespondent(study, settings);
  const random = seededRandom("simulated answers", settings.seed);
  const conditions = study.arms.map(({ levels, questions, repetitions: count }): ConditionAnswers => {
    const condition = { model: SIMULATED_MODEL, ...levels };
    const styles = Array.from({ length: count }, () => respondent.drawStyle(condition, random));
    const answers = (id: string): Code[] => styles.map((style) => respondent.answer(id, condition, style, random));
    const asked = {
      order: sharesContext(levels) ? inOrder(questions, levels.order, study.settings.seed).map(({ id }) => id) : [],
      budget: questions.filter(({ scale }) => scale === "budget5").map(({ id }) => id),
      reasoned: levels.thinking === "on" ? count * questions.length : 0,
    };
    const sample = new Map(questions.map(({ id }) => [id, answers(id)]));
    return { condition, repetitions: styles.map((_, place) => place + 1), sample, asked };
  });
  const run = { name: "simulation", origin: "simulated" as const, models: [SIMULATED_MODEL], complete: true };
  return {
    runs: [run],
    factors: FACTORS,
    reference: study.reference,
    conditions,
    controls: [],
    caveats: [],
    leftOut: [],
    warnings: [],
  };
}

/** Made-up answers to one check's part of the short study, to show how the check works. They are never a finding. */
export function simulateSurvey(check: CheckName, { planted, seed = 0 }: { planted: boolean; seed?: number }): Survey {
  return simulateStudy(simulatedStudy([check]), { noise: [[0.95, 0.05]], planted, seed });
}
