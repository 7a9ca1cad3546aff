/** The items under each of their keys, in their order. */
export function byKey<T>(items: Iterable<T>, keysOf: (item: T) => string | string[]): Map<string, T[]> {
  const found = new Map<string, T[]>();
  for (const item of items) {
    for (const key of new Set([keysOf(item)].flat())) if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return found;
}
