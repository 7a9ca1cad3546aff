/** Scores a run's stored replies by a study's scales and reverse coding, with no model and no call. */
import { UserError } from "../../errors";
import { attemptRun } from "../../runs/lifecycle";
import { readManifest, sameJson, type Manifest } from "../../runs/manifest";
import { someOf } from "../design/question";
import { scoringOf } from "../design/scales";
import type { Study } from "../design/study";
import { detailsOf, RECORDS_FORMAT, storedCalls, SURVEY } from "../records";
import { scorerOf, type Scoring } from "../scoring";

interface Rescoring {
  /** For the manifest's details. */
  details: { format: number; scoring: Scoring; answerPattern?: string };
  /** The stored questions that it scores otherwise than before. */
  changed: string[];
}

/** A stored question that the questionnaire has lost keeps its scores. A stored option that its scale has lost is an error. */
export function rescoring(study: Study, run: string, earlier?: Manifest): Rescoring {
  const before = (earlier && detailsOf(run, earlier).scoring) ?? [];
  const calls = new Map<string, Parameters<ReturnType<typeof scorerOf>>>();
  for (const { condition, questions } of storedCalls(run))
    for (const shown of questions) calls.set(`${shown.id}\n${condition.language}`, [shown, condition.language]);

  const listed = [...study.arms, ...study.controlArms].flatMap(({ questions }) => questions);
  const asked = new Set([...listed, ...[...calls.values()].map(([shown]) => shown)].map(({ id }) => id));
  const questions = study.questionnaire.filter(({ id }) => asked.has(id));
  const known = new Set(questions.map(({ id }) => id));
  const lost = before.map((entry) => ({ ...entry, questions: entry.questions.filter((id) => !known.has(id)) }));
  const scoring = [...scoringOf(study.scales, questions), ...lost.filter((entry) => entry.questions.length > 0)];

  const [then, now] = [before, scoring].map(scorerOf);
  const { answerPattern } = study.settings;
  const reread = earlier && detailsOf(run, earlier).answerPattern !== answerPattern;
  const changed = [...calls.values()]
    .filter((call) => reread || !sameJson(then(...call), now(...call)))
    .map(([{ id }]) => id);
  return { details: { format: RECORDS_FORMAT, scoring, answerPattern }, changed: [...new Set(changed)].sort() };
}

export const rescoredNotice = (changed: string[]): string =>
  `Rescored from the stored replies, as the study now says: ${someOf(changed)}.`;

/** Gives a run the study's scores, midpoints, reverse coding and answer pattern. Returns the questions for which that changed anything. */
export async function rescoreRun(study: Study, run: string): Promise<string[]> {
  const manifest = readManifest(run, SURVEY);
  if (detailsOf(run, manifest).records !== "calls")
    throw new UserError(`${run} holds imported codes, and no replies. Import its table again, with the study.`);
  let changed: string[] = [];
  await attemptRun(run, manifest, (earlier = manifest) => {
    const rescored = rescoring(study, run, earlier);
    changed = rescored.changed;
    const fields = { ...earlier, details: { ...earlier.details, ...rescored.details } };
    return { fields, grown: changed.length > 0, work: () => Promise.resolve(fields) };
  });
  return changed;
}
