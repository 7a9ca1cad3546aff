import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Gives a test file a cache of its own, and folders that are removed at its end. */
export function useScratch() {
  const root = mkdtempSync(path.join(tmpdir(), "konkordanz-model-"));
  process.env.KONKORDANZ_CACHE = path.join(root, "cache");
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const folder = () => mkdtempSync(path.join(root, "f"));

  /** A copy of a tiny checkpoint, with keys of its JSON files replaced. */
  function copy(name: string, changes: Record<string, object> = {}) {
    const target = folder();
    cpSync(path.resolve(__dirname, name), target, { recursive: true });
    for (const [file, change] of Object.entries(changes)) {
      const content = JSON.parse(readFileSync(path.join(target, file), "utf8"));
      writeFileSync(path.join(target, file), JSON.stringify({ ...content, ...change }));
    }
    return target;
  }

  /** The tiny checkpoint itself where nothing changes, so that it is converted once. */
  const variant = (name: string, file: string, change: object) =>
    Object.keys(change).length > 0 ? copy(name, { [file]: change }) : path.resolve(__dirname, name);
  return { folder, copy, variant };
}

/** Overwrites the start of a float32 tensor in a checkpoint's one file. */
export function overwrite(folder: string, tensor: string, values: number[]) {
  const file = path.join(folder, "model.safetensors");
  const bytes = readFileSync(file);
  const dataStart = 8 + bytes.readUInt32LE(0);
  const start = dataStart + JSON.parse(bytes.toString("utf8", 8, dataStart))[tensor].data_offsets[0];
  values.forEach((value, i) => bytes.writeFloatLE(value, start + 4 * i));
  writeFileSync(file, bytes);
}
