import { errorMessage, UserError } from "../errors";
import { readText } from "./text";

/**
 * Reads a YAML file of at most 1 MB, for a schema to check. The items of lists under `textKeys` stay as they were
 * typed, where YAML would make 1.1 of `1.10` and 2 of `+2`.
 */
export function readYaml(file: string, textKeys: readonly unknown[] = []): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only where a file is read
  const { isPair, isScalar, isSeq, parseDocument, visit } = require("yaml") as typeof import("yaml");
  const text = readText(file, { maxMegabytes: 1 }).replace(/\r\n?/g, "\n");
  const document = parseDocument(text, { logLevel: "error" });
  const isTextKey = (node: unknown): boolean => isPair(node) && isScalar(node.key) && textKeys.includes(node.key.value);
  visit(document, {
    Scalar(_, node, above) {
      if (isSeq(above.at(-1)) && above.some(isTextKey)) node.value = node.source;
    },
  });
  try {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS();
  } catch (error) {
    throw new UserError(`${file} is not well-formed YAML: ${errorMessage(error)}`);
  }
}
