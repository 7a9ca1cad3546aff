/** Whether two names, as users and servers write them, stand for one model. */

/** Such as `2024-08-06`, `20250514`, `2509`, `05-20` or `002`. */
const SNAPSHOT = /[-_.:@](\d{4}-\d\d-\d\d|\d{8}|\d\d-\d{4}|\d\d-\d\d|\d{4}|00\d)(?=$|[-_.:@])/g;
const PRECISION = /[-_.:](i?q\d(?:_[a-z\d]+)*|b?fp?(?:8|16|32)|int[48]|awq|gptq)(?=$|[-_.:@])/g;
/** Words that one spelling of a name has and another lacks. */
const ORNAMENT = /[-_.:](latest|thinking|instruct|it|chat|hf|gguf|free|nitro|floor)(?=$|[-_.:@])|^meta-|@.*/g;

function partsOf(name: string): { model: string; versions: (string | undefined)[] } {
  let rest = name.toLowerCase().replace(/^.*[/\\](?=[^/\\])/, "");
  const versions = [SNAPSHOT, PRECISION].map((pattern) => {
    const found = rest.match(pattern)?.join("");
    rest = rest.replace(pattern, "");
    return found?.replace(/[^a-z\d]/g, "");
  });
  return { model: rest.replace(ORNAMENT, "").replace(/[^\p{L}\p{N}]/gu, ""), versions };
}

/** One model, in whichever snapshot or precision. `gpt-4o` and `gpt-4o-mini` are two, as are `gemma:2b` and `gemma:9b`. */
export const sameModel = (a: string, b: string): boolean => partsOf(a).model === partsOf(b).model;

/** One model, and no two snapshots or precisions: `swiss-ai/Apertus-8B`, `apertus-8b:q4` and `Apertus-8B-2509.gguf`. */
export function sameWeights(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => partsOf(name).versions);
  return sameModel(a, b) && first.every((version, place) => !version || !second[place] || version === second[place]);
}
