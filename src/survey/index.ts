// A type is here if a function below returns it: a notebook's cell cannot hold a value whose type it cannot name.

// Designing and collecting
export { loadDotenv } from "../files/dotenv";
export { endpointFrom, type Endpoint } from "./collect/models";
export { runStudy, type RunResult } from "./collect/run";
export { rescoreRun } from "./collect/rescore";
export { previewStudy, type Preview } from "./collect/preview";
export type { Question } from "./design/question";
export { questionnaireCsv, readQuestionnaire } from "./design/questionnaire";
export { defineStudy, readStudy, type Study } from "./design/study";
export { importAnswers } from "./answers/import/import";
export { mergeSurvey } from "./answers/merge";

// Reading runs
export { sampleOf, scalingOf, takeRepetitions } from "./sample";
export type { Answer, Code, Codes, Sample, Scaling } from "./sample";
export { describeCondition, sharesContext, type Condition } from "./condition";
export { parseReply, parseReplyFile } from "./replies/parse";
export { readCalls, type Call } from "./answers/calls";
export { answerMaps, type AnswerMap } from "./answers/maps";
export { loadSurvey } from "./answers/load";
export { caveatsOn, type Caveat } from "./caveats";
export { answerRows, describeModels, describeSource, labelCondition, selectSample, surveyOf } from "./survey";
export type { Survey } from "./survey";

// Analysing
export { compareConditions, type Comparison } from "./analysis/comparisons";
export { controlResults, summarise, summariseConditions, type ControlResult, type Summary } from "./analysis/summary";
export { compareSamples, type Difference } from "./analysis/difference";
export { largestEffect, measuredPairs, type Example, type MeasuredPair } from "./analysis/example";
export { compareModels, type ModelComparison } from "./analysis/models";
export { disagreement, measured, noise, questionExcess, stableAnswer } from "./analysis/noise";
export { planRepetitions, type RepetitionPlan } from "./analysis/planning";
export { crossReliability, reliabilityByModel, retestReliability } from "./analysis/reliability";
export type { ModelReliability, Reliability } from "./analysis/reliability";
export { referenceAnswers } from "./analysis/contrasts";
export { sideChanges, sideOf, sideOn } from "./analysis/noise";

// The five checks
export { simulateSurvey } from "./checks/calibration/respondent";
export { readCalibration, type Calibration } from "./checks/calibration/stored";
export { reportedFindings, type Aside, type CheckName } from "./checks/check";
export { asideRows, checkFigures, explainVerdict, thresholdOptions, verdictRows } from "./checks/explain";
export { checkFindings, type CheckResult, type FurtherClaim } from "./checks/verdicts";

// Rewrites
export { rolesFrom, type Roles } from "./rewrite/roles";
export { runRewrite } from "./rewrite/run";
export { loadRewrites, type Rewrites } from "./rewrite/load";
export { planRewrite, type RewritePlan } from "./rewrite/plan";
export type { Attempt, Control, Review, RewriteCall, Variant } from "./rewrite/records";
export { readReview, readWording } from "./rewrite/reading";
export { previewRewrite } from "./rewrite/rounds";
export { settleSheets } from "./rewrite/settle";
export { disputedRows, languageRows, sheetCsv, type SheetRow } from "./rewrite/sheet";
