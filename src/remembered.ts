/** What `make` gives for a key, made once. A memory that has reached `most` entries starts anew. */
export function remembered<K, T>(memory: Map<K, T>, key: K, most: number, make: () => T): T {
  const known = memory.get(key);
  if (known !== undefined) return known;
  if (memory.size >= most) memory.clear();
  const made = make();
  memory.set(key, made);
  return made;
}

/** A function that runs once for each object that is its first argument, for as long as that object lives. */
export function onceEach<K extends object, A extends unknown[], T>(
  make: (key: K, ...more: A) => T,
): (key: K, ...more: A) => T {
  const memory = new WeakMap<K, T>();
  return (key, ...more) => memory.get(key) ?? memory.set(key, make(key, ...more)).get(key)!;
}
