export { UserError } from "./errors";
export * from "./stats";
