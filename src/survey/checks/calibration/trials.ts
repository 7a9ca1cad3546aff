/** Measures each check's two error rates on simulated respondents. */
import { seededRandom } from "../../../stats/random";
import { inThreads } from "../../../threads";
import type { Study } from "../../design/study";
import { CHECK_NAMES, type CheckName } from "../check";
import { REPETITIONS } from "../short-study";
import { judge, type Verdict } from "../verdicts";
import { simulatedStudy, simulateStudy, type NoiseProfile } from "./respondent";

/** Tried beside the short study's own repetitions, with a quarter of the trials, to show what fewer would give. */
const FEWER_REPETITIONS = [2, 3, 5, 10];

export interface Scenario {
  /** Names the noise profile. */
  noise: string;
  check: CheckName;
  repetitions: number;
  planted: boolean;
}

/** The verdict, and where there is one the statistic and its threshold. */
export type Trial = [Verdict, number?, number?];

export function scenariosFor(noises: string[], trials: number): (Scenario & { count: number })[] {
  return noises.flatMap((noise) =>
    CHECK_NAMES.flatMap((check) => {
      const repetitions = REPETITIONS[check];
      const fewer = FEWER_REPETITIONS.filter((each) => each < repetitions);
      return [
        ...[false, true].map((planted) => ({ noise, check, repetitions, planted, count: trials })),
        ...fewer.map((each) => ({ noise, check, repetitions: each, planted: true, count: Math.ceil(trials / 4) })),
      ];
    }),
  );
}

/** By check and repetitions, since defining one reads and checks the whole questionnaire. */
const studies = new Map<string, Study>();

/** Each trial has its own respondent, answers and simulations, from a seed that no other trial or scenario shares. */
export function* runTrials(scenario: Scenario, noise: NoiseProfile, seed: number): Generator<Trial, never> {
  const { check, repetitions, planted } = scenario;
  const name = `${check} ${repetitions}`;
  const study = studies.get(name) ?? studies.set(name, simulatedStudy([check], repetitions)).get(name)!;
  const random = seededRandom("trials", seed, scenario.noise, check, repetitions, String(planted));
  const rounded = (value: number): number => Number(value.toFixed(3)) + 0;
  for (;;) {
    const own = Math.floor(random() * 2 ** 32);
    const { verdict, found } = judge(simulateStudy(study, { noise, planted, seed: own }), check, own);
    yield found ? [verdict, rounded(found.observed), rounded(found.threshold)] : [verdict];
  }
}

type Settings = { noises: Record<string, { chances: NoiseProfile }>; seed: number };

/** What each thread does with a scenario. */
export function scenarioRunner({ noises, seed }: Settings): (scenario: Scenario & { count: number }) => Trial[] {
  return ({ count, ...scenario }) => {
    const source = runTrials(scenario, noises[scenario.noise].chances, seed);
    return Array.from({ length: count }, () => source.next().value);
  };
}

/** Yields the first `count` trials of each scenario. */
export const runScenarios = (
  scenarios: readonly (Scenario & { count: number })[],
  settings: Settings,
): Generator<Trial[], void> => inThreads(__filename, scenarioRunner, settings, scenarios);
