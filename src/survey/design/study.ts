import path from "node:path";
import { sum } from "simple-statistics";
import { checked, UserError } from "../../errors";
import { readText } from "../../files/text";
import { conditionKey, DEFAULT_LEVELS, nameCondition, type Condition } from "../condition";
import { keepToAccepted } from "./accepted";
import { expandBlock, type Levels } from "./levels";
import { present } from "./presentation";
import { builtInPrompts, type Templates } from "./prompts";
import type { Question } from "./question";
import { joinQuestionnaires, readQuestionnaire } from "./questionnaire";
import { withRuleTones } from "./rule-tones";
import { loadScales, scoresOf, type Scales } from "./scales";
import { readStudyYaml, studyFileSchema, type Block, type StudyFile } from "./study-file";

const MOST_ANSWERS = 5_000_000;

/** A condition of the study, but for the model, with what it asks and how often. */
export interface Arm {
  levels: Levels;
  questions: Question[];
  repetitions: number;
}

/** A study with its files read and its conditions spelled out. */
export interface Study {
  settings: StudyFile;
  /** Where the study's relative paths start. */
  folder: string;
  questionnaire: Question[];
  reference: Levels;
  arms: Arm[];
  /** The control questions, alone and in the original tone, in each language of the study. */
  controlArms: Arm[];
  scales: Scales;
  templates: Templates;
  /** The text of each system prompt but the Charter, which is fetched when needed. */
  systems: Record<string, string>;
  /** Which wordings are left out for their status, or asked in spite of it. */
  caveats: string[];
  /** The study with its rejected wordings, where it leaves out any by default. */
  whole?: Study;
}

function chooseQuestions(all: Question[], choice: Block["questions"]): Question[] {
  if (typeof choice === "number" && choice > all.length)
    throw new UserError(`The questionnaire has ${all.length} questions, not ${choice}.`);
  if (!Array.isArray(choice)) return all.slice(0, choice);
  return [...new Set(choice)].map((id) => {
    const question = all.find((each) => each.id === id);
    if (!question) throw new UserError(`The questionnaire has no question "${id}", control questions aside.`);
    return question;
  });
}

/** The study's own temperature is the default level, so that a run asked at it can grow by others. */
const atOwnTemperature = ({ temperature }: StudyFile, levels: Levels): Levels =>
  levels.temperature === String(temperature) ? { ...levels, temperature: DEFAULT_LEVELS.temperature } : levels;

export const temperatureOf = ({ settings }: Study, { temperature }: Condition): number =>
  temperature === DEFAULT_LEVELS.temperature ? settings.temperature : Number(temperature);

function spellOutArms(settings: StudyFile, reference: Levels, written: Question[]): Arm[] {
  const blocks = [settings, ...settings.blocks].map((block) => ({
    ...block,
    conditions: expandBlock({ ...reference, ...block.reference }, block).map((levels) =>
      atOwnTemperature(settings, levels),
    ),
  }));
  const leadIns = { ...builtInPrompts().leadIns, ...settings.leadIns };
  const questions = withRuleTones(
    written,
    blocks.flatMap(({ conditions }) => conditions),
    leadIns,
  );
  const arms = new Map<string, Arm>();
  for (const block of blocks) {
    const repetitions = block.repetitions ?? settings.repetitions;
    if (!repetitions) throw new UserError('Say how often each question is asked, such as "repetitions: 10".');
    const asked = chooseQuestions(questions, block.questions ?? settings.questions);
    for (const levels of block.conditions) {
      const earlier = arms.get(conditionKey(levels));
      if (earlier && earlier.questions.map(({ id }) => id).join() !== asked.map(({ id }) => id).join()) {
        throw new UserError(`The condition ${nameCondition(levels)} is listed twice, with different questions.`);
      }
      arms.set(conditionKey(levels), {
        levels,
        questions: asked,
        repetitions: Math.max(repetitions, earlier?.repetitions ?? 0),
      });
    }
    const perModel = sum([...arms.values()].map((arm) => arm.questions.length * arm.repetitions));
    if (perModel * (settings.models?.length ?? 1) > MOST_ANSWERS)
      throw new UserError(`The study asks for too many answers; the limit for one run is ${MOST_ANSWERS}.`);
  }
  return [...arms.values()];
}

function controlArmsFor(arms: Arm[], reference: Levels, questions: Question[]): Arm[] {
  const languages = questions.length > 0 ? [...new Set(arms.map(({ levels }) => levels.language))] : [];
  return languages.map((language) => {
    const { repetitions } = arms.filter(({ levels }) => levels.language === language)[0];
    const { thinking, temperature } = reference;
    return { levels: { ...DEFAULT_LEVELS, language, thinking, temperature }, questions, repetitions };
  });
}

function readSystems({ systems }: StudyFile, folder: string): Record<string, string> {
  const reserved = ["none", "charter"].find((name) => Object.hasOwn(systems, name));
  if (reserved) throw new UserError(`The system prompt "${reserved}" is built in. Give yours another name.`);
  const textOf = (source: string | { file: string }): string =>
    typeof source === "string"
      ? source
      : readText(path.resolve(folder, source.file), { maxMegabytes: 1 }).replace(/\r\n?/g, "\n").trim();
  return Object.fromEntries(Object.entries(systems).map(([name, source]) => [name, textOf(source)]));
}

function questionnaireOf(settings: StudyFile, folder: string): Question[] {
  const { questionnaire } = settings;
  const languages = [settings, ...settings.blocks].flatMap(({ reference, vary }) => [
    reference.language ?? DEFAULT_LEVELS.language,
    ...(vary.language ?? []),
  ]);
  if (typeof questionnaire !== "object")
    return readQuestionnaire(questionnaire && path.resolve(folder, questionnaire), undefined, languages);
  const files = Object.entries(questionnaire).map(
    ([language, file]) => [language, path.resolve(folder, file)] as const,
  );
  return joinQuestionnaires(Object.fromEntries(files), languages);
}

/** Finds now whatever would stop the run halfway. */
function requireAskable(study: Study): void {
  const arms = [...study.arms, ...study.controlArms];
  const systems = ["none", "charter", ...Object.keys(study.systems)];
  for (const { levels, questions } of arms) {
    if (!systems.includes(levels.system))
      throw new UserError(
        `There is no system prompt "${levels.system}". Use ${systems.join(", ")}, or define it under "systems".`,
      );
    for (const question of questions) present(question, levels, study.scales, study.settings.seed);
  }
  for (const { id, scale, reverse } of study.controlArms.flatMap(({ questions }) => questions)) {
    if (reverse || scoresOf(study.scales, scale).scaling === "unordered")
      throw new UserError(`The control question ${id} needs a scale with two sides, and no reverse coding.`);
  }
}

function spellOut(settings: StudyFile, folder: string): Study {
  const questionnaire = questionnaireOf(settings, folder);
  const [questions, controls] = [
    questionnaire.filter(({ expected }) => !expected),
    questionnaire.filter(({ expected }) => expected),
  ];
  if (questions.length === 0) throw new UserError("The questionnaire has only control questions.");
  // Thinking on is compared with thinking off, not with whatever the model does by default.
  const switchesThinking = [settings, ...settings.blocks].some(
    ({ vary, reference }) => vary.thinking ?? reference.thinking,
  );
  const named = { ...DEFAULT_LEVELS, ...(switchesThinking && { thinking: "off" }), ...settings.reference };
  const reference = atOwnTemperature(settings, named);
  const arms = spellOutArms(settings, reference, questions);
  const builtIn = builtInPrompts();
  const study = keepToAccepted({
    settings,
    folder,
    questionnaire,
    reference,
    arms,
    controlArms: controlArmsFor(arms, reference, settings.controls ? controls : []),
    scales: loadScales(settings),
    templates: { ...builtIn.prompts, ...settings.prompts },
    systems: { ...builtIn.systems, ...readSystems(settings, folder) },
    caveats: [],
  });
  requireAskable(study);
  return study;
}

/** A study from an object with the keys of a study file. Its paths start at the working directory. */
export function defineStudy(settings: object): Study {
  return spellOut(checked(studyFileSchema, settings, "The study"), process.cwd());
}

/** Reads a study file. Its paths start at its own folder. */
export function readStudy(file: string): Study {
  return spellOut(checked(studyFileSchema, readStudyYaml(file), file), path.dirname(path.resolve(file)));
}
