/** Keeps a study to the wordings that may be asked, and says what a run must remember of them. */
import { UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { nameCondition, sharesContext } from "../condition";
import type { Details, DoubtedWording } from "../records";
import { countStatuses, someOf, statusIn, textColumn, textColumns, textIn } from "./question";
import type { Question, Status } from "./question";
import type { Arm, Study } from "./study";

const KEPT: Record<"accepted" | "person-accepted", Status[]> = {
  accepted: ["model-accepted", "person-accepted", "person-mended"],
  "person-accepted": ["person-accepted", "person-mended"],
};

type Fails = (question: Question, column: string) => boolean;

const columnOf = ({ levels }: Arm): string => textColumn(levels.language, levels.tone);

const isRejected: Fails = (question, column) => statusIn(question, column) === "person-rejected";

/** The questions that a study asks in each column. */
function byColumn(study: Study): [string, Question[]][] {
  const arms = [...study.arms, ...study.controlArms];
  return [...new Set(arms.map(columnOf))].map((column) => [
    column,
    [...new Set(arms.filter((arm) => columnOf(arm) === column).flatMap(({ questions }) => questions))],
  ]);
}

function described(column: string, questions: Question[]): string {
  const statuses = questions.flatMap((question) => statusIn(question, column) ?? []);
  return `${someOf(questions.map(({ id }) => id))} (${countStatuses(statuses)})`;
}

/** How the caveat on such wordings opens. */
export const NOT_ACCEPTED = "Asked though not accepted";

function doubtsAbout(study: Study): string[] {
  return byColumn(study).flatMap(([column, questions]) => {
    const doubtful = questions.filter((each) => ["disputed", "person-rejected"].includes(statusIn(each, column) ?? ""));
    if (doubtful.length === 0) return [];
    return `${NOT_ACCEPTED}, in ${column}: ${described(column, doubtful)}. "variants: accepted" leaves them out.`;
  });
}

/**
 * A single question is left out only where its wording fails, since comparisons pair by question. In a shared context
 * one question sways the next, so there it is left out of all such conditions.
 */
function leaveOut(study: Study, fails: Fails, as: string): Study {
  const failing = (arm: Arm): Question[] => arm.questions.filter((question) => fails(question, columnOf(arm)));
  const shared = new Set(study.arms.filter(({ levels }) => sharesContext(levels)).flatMap(failing));
  const narrowed = (arms: Arm[]): Arm[] =>
    arms.flatMap((arm) => {
      const out = sharesContext(arm.levels) ? shared : new Set(failing(arm));
      const questions = arm.questions.filter((question) => !out.has(question));
      return questions.length > 0 ? { ...arm, questions } : [];
    });
  const caveats = byColumn(study).flatMap(([column, questions]) => {
    const out = questions.filter((question) => fails(question, column));
    const share = `${out.length} of ${questions.length} questions`;
    return out.length > 0 ? `Left out of ${column} as ${as}: ${share}, ${described(column, out)}.` : [];
  });
  const ids = someOf([...shared].map(({ id }) => id));
  if (ids) caveats.push(`Left out of every conversation and batch, so that all have the same context: ${ids}.`);
  return { ...study, arms: narrowed(study.arms), controlArms: narrowed(study.controlArms), caveats };
}

function withoutRejected(whole: Study, fails: Fails): Study {
  const study = leaveOut(whole, fails, "rejected");
  if (study.arms.length === 0) throw new UserError("A person has rejected every wording that the study asks.");
  return { ...study, caveats: [...study.caveats, ...doubtsAbout(study)], ...(study.caveats.length > 0 && { whole }) };
}

/**
 * Applies the study's `variants`, and says in its caveats what that left out. A column without statuses is its author's
 * own, and is asked whole.
 */
export function keepToAccepted(whole: Study): Study {
  const { variants } = whole.settings;
  if (variants === "all") return { ...whole, caveats: doubtsAbout(whole) };
  if (variants === "not-rejected") return withoutRejected(whole, isRejected);

  const asked = byColumn(whole);
  const own = asked.filter(([column, questions]) => !questions.some((question) => statusIn(question, column)));
  if (own.length === asked.length) {
    throw new UserError(
      `"variants: ${variants}" needs statuses, and no column that the study asks has any. "survey rewrite" and "survey settle" write them.`,
    );
  }
  const fails: Fails = (question, column) => ![undefined, ...KEPT[variants]].includes(statusIn(question, column));
  const study = leaveOut(whole, fails, `not ${variants}`);
  const empty = whole.arms.find((arm) => !study.arms.some(({ levels }) => levels === arm.levels));
  if (empty) throw new UserError(`"variants: ${variants}" leaves no question for ${nameCondition(empty.levels)}.`);
  const unchecked = own.map(([column]) => column).filter((column) => column !== study.reference.language);
  if (unchecked.length > 0)
    study.caveats.push(`Asked whole, for they have no statuses: the columns ${someOf(unchecked)}.`);
  return study;
}

/**
 * The study for a run that has begun. It goes on asking the rejected wordings that it began with, or its conversations
 * and shards would no longer fit their stored calls. The gate leaves their answers out.
 */
export function asBegun(study: Study, earlier?: Details): Study {
  if (!study.whole || !earlier) return study;
  const columns = earlier.conditions?.map(({ language, tone }) => textColumn(language, tone)) ?? [];
  const wasAsked: Fails = ({ id }, column) =>
    earlier.doubted?.find((each) => each.column === column && each.question === id)?.asked ?? columns.includes(column);
  return withoutRejected(
    study.whole,
    (question, column) => isRejected(question, column) && !wasAsked(question, column),
  );
}

/** What a run's manifest says of the wordings. It names those of conditions that the study no longer lists, too. */
export function describeWordings(study: Study): Pick<Details, "doubted" | "columns"> {
  const { questionnaire } = study;
  const asked = new Map(byColumn(study));
  const all = new Map([
    ...byColumn(study.whole ?? study),
    ...textColumns(questionnaire).map((column) => [column, questionnaire] as const),
  ]);
  const doubted = [...all].flatMap(([column, questions]) =>
    questions.flatMap((each): DoubtedWording | [] => {
      const [question, status] = [each.id, statusIn(each, column)];
      if (status !== "disputed" && status !== "person-rejected") return [];
      return { column, question, status, asked: asked.get(column)?.some(({ id }) => id === question) ?? false };
    }),
  );
  const columns = textColumns(questionnaire).flatMap((column) => {
    const texts = questionnaire.filter(({ expected }) => !expected).map((each) => [each.id, textIn(each, column)]);
    return texts.every(([, text]) => text) ? [[column, sha256(JSON.stringify(texts)).slice(0, 16)] as const] : [];
  });
  return { ...(doubted.length > 0 && { doubted }), columns: Object.fromEntries(columns) };
}
