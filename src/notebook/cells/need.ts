import { UserError } from "../../errors";

/** Ends a cell with no error. The kernel shows the message, if there is one, as a note. */
export class Unmet extends UserError {}

/**
 * Returns `value`, unless it is undefined, null, false or an empty list. Then the cell ends with `sentence` as a note,
 * and later cells that use any name of this cell are skipped, until it is defined again. In a script, it throws.
 */
export function need<T>(value: T, sentence: string): Exclude<T, undefined | null | false> {
  if (value === undefined || value === null || value === false || (Array.isArray(value) && value.length === 0))
    throw new Unmet(sentence);
  return value as Exclude<T, undefined | null | false>;
}
