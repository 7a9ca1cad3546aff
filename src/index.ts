export { UserError } from "./errors";
export * from "./stats";
export * from "./diffalign";
export * from "./model";
export * from "./charts";
export * from "./notebook";
export * from "./survey";
