import { parse } from "yaml";
import { errorMessage, UserError } from "../errors";
import { readText } from "./text";

/** Reads a YAML file of at most 1 MB, for a schema to check. */
export function readYaml(file: string): unknown {
  const text = readText(file, { maxMegabytes: 1 }).replace(/\r\n?/g, "\n");
  try {
    return parse(text, { logLevel: "error" });
  } catch (error) {
    throw new UserError(`${file} is not well-formed YAML: ${errorMessage(error)}`);
  }
}
