import { UserError } from "../../errors";
import { describeCondition, type Condition } from "../condition";
import type { ConditionAnswers, Survey } from "../survey";
import { knownLevels, pickReference } from "./contrasts";

/** The answers of a survey's reference condition. `levels` go before those of the study; the first model serves. */
export function referenceAnswers(survey: Survey, levels: Condition = {}): ConditionAnswers {
  const conditions = survey.conditions.map(({ condition }) => condition);
  if (conditions.length === 0) throw new UserError("There are no answers, control questions aside.");
  const found = pickReference(conditions, knownLevels(conditions, levels), survey.reference);
  if (!found) throw new UserError(`No condition has ${describeCondition(levels)}.`);
  return survey.conditions[conditions.indexOf(found)];
}
