export { UserError } from "./errors";
export { mergeRuns, verifyRun } from "./kinds";
export { readManifest } from "./runs/manifest";
export * from "./stats";
export * from "./diffalign";
export * from "./model";
export * from "./display/charts";
export * from "./notebook";
export * from "./survey";
