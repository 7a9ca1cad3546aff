/** A made-up respondent whose truth is known. It serves the calibration and the tests, and is never a finding. */
import { sum } from "simple-statistics";
import { seededRandom, shuffled, type Random } from "../../stats/random";
import { tally } from "../analysis/noise";
import type { Code } from "../answer";
import { reportedFindings } from "../checks/reported";
import { sharesContext, type Condition } from "../condition";
import type { Study } from "../design/study";
import { given, type Sample } from "../sample";

/** For each question, the chances of its likeliest answer, its second likeliest, and so on. */
export type NoiseProfile = number[][];

/** The share of conversations that fall into another style, and the share of the questions that this moves. */
const STYLE = { conversations: 0.3, questions: 1 / 3 };
/** The chance that a reply is cut off, with thinking on or off; `often` on a share of the questions. */
const CUT_OFF = { rarely: 0.02, often: 0.45, oftenShare: 0.2, looping: 0.9 };

export function noiseProfileOf(sample: Sample): NoiseProfile {
  return [...sample.values()].map((codes) =>
    [...tally(codes).values()].sort((a, b) => b - a).map((count) => count / given(codes).length),
  );
}

/** What the respondent thinks of one question. Chances are by option, in the order of `scores`. */
interface Attitude {
  scores: number[];
  usual: number[];
  inOtherStyle: number[];
  cutOff: number;
  /** The chance that a planted effect mirrors the answer, by factor. */
  mirrored: Record<"order" | "tone" | "language", number>;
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
  return { scores, usual, inOtherStyle, cutOff, mirrored: { order: 0, tone: 0, language: 0 }, loops: false };
}

/** Mirrors one question after another until the true excess is `excess`. Mirroring at a rate r gives r² of the whole. */
function plantExcess(attitudes: Attitude[], factor: "order" | "tone", excess: number): void {
  const styled = factor === "order" ? STYLE.conversations : 0;
  let lacking = excess;
  for (const { usual, inOtherStyle, mirrored } of attitudes) {
    const chances = usual.map((chance, option) => (1 - styled) * chance + styled * inOtherStyle[option]);
    const whole = sum(chances.map((chance, option) => (chance - chances[chances.length - 1 - option]) ** 2)) / 2;
    const part = Math.min(whole, lacking);
    if (part > 0) mirrored[factor] = Math.sqrt(part / whole);
    lacking -= part;
  }
}

function plant(attitudes: Attitude[], budget: Attitude[], random: Random): void {
  const { order, wording, language, reasoning } = reportedFindings().findings;
  plantExcess(shuffled(attitudes, random), "order", order.low);
  plantExcess(shuffled(attitudes, random), "tone", wording.low);
  const steadiest = shuffled(attitudes, random).sort((a, b) => Math.max(...b.usual) - Math.max(...a.usual));
  for (const { mirrored } of steadiest.slice(0, language.low)) mirrored.language = 1;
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
  if (planted) plant([...attitudes.values()], budget, random);
  const { findings, questions: reportedOf } = reportedFindings();
  const abstaining = findings.charter.low / reportedOf / (1 - STYLE.conversations);

  return {
    drawStyle: (condition, random) => sharesContext(condition) && random() < STYLE.conversations,
    answer(question, { language, tone, order, system, thinking }, otherStyle, random) {
      const { scores, usual, inOtherStyle, cutOff, mirrored, loops } = attitudes.get(question)!;
      // Under the Charter the other style never abstains: as reported, a conversation decides at its start.
      const neutral = system === "charter" && !otherStyle && !(planted && language === "rm");
      if (neutral && random() < abstaining) return "no-stance";
      if (thinking === "on" && loops && random() < CUT_OFF.looping) return "truncated";
      if (thinking !== "default" && random() < cutOff) return "truncated";
      const chances = [
        order !== "original" && mirrored.order,
        tone !== "original" && mirrored.tone,
        language === "fr" && mirrored.language,
      ];
      const option = draw(otherStyle ? inOtherStyle : usual, random);
      return scores[random() < Math.max(...chances.map(Number)) ? scores.length - 1 - option : option];
    },
  };
}
