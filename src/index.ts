export { UserError } from "./errors";
export * from "./stats";
export * from "./diffalign";
export * from "./model";
