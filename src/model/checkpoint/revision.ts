import { createHash } from "node:crypto";
import { createReadStream, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cacheFolder } from "../../files/folders";
import { sha256 } from "../../files/hash";
import { stampOf } from "../../files/memo";
import type { OnProgress } from "../../progress";
import { makeOnce } from "./make-once";
import type { Source } from "./source";

const DESCRIPTIONS = ["config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"];
const SLOW_TO_HASH_BYTES = 2e9;

/** The hub's commit, or for a folder `sha256:` and a hash of its weights, configuration and tokenizer. */
export async function revisionOf(source: Source, weights: Iterable<string>, onProgress?: OnProgress): Promise<string> {
  if (source.commit) return source.commit;
  const names = [...DESCRIPTIONS, "chat_template.jinja", ...new Set(weights)];
  const files = (await Promise.all(names.map((name) => source.find(name)))).filter((file) => file !== undefined);
  // A file is hashed again once its stamp has changed.
  const stamps = files.map(stampOf);
  const note = await makeOnce(path.join(cacheFolder(), "hashes", sha256(stamps.join())), async (draft) => {
    const hash = createHash("sha256");
    const long = files.reduce((total, file) => total + statSync(file).size, 0) > SLOW_TO_HASH_BYTES;
    for (const [done, file] of files.entries()) {
      for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 22 })) hash.update(chunk as Buffer);
      if (long) onProgress?.({ task: `Hashing ${source.name} (files)`, done: done + 1, total: files.length });
    }
    writeFileSync(draft, `sha256:${hash.digest("hex")}`);
  });
  return readFileSync(note, "utf8");
}
