import { z } from "zod";
import { UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import { readJson } from "../../files/text";
import { requireDisk } from "../room";
import { revisionOf } from "./revision";
import { SafetensorsFile, type StoredTensor } from "./safetensors";
import { requireFile, type Source } from "./source";

const SINGLE = "model.safetensors";
const INDEX = "model.safetensors.index.json";

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*$/)) });

/** Says so if a model has no weights that we can read. */
export async function lackOfSafetensors(source: Source): Promise<string | undefined> {
  if ((await source.bytesToFetch(SINGLE)) !== undefined || (await source.find(INDEX))) return undefined;
  return `${source.name} has neither ${SINGLE} nor ${INDEX}.`;
}

/** A model's tensors, in one file or in shards. A shard is downloaded when a tensor in it is first asked for. */
export class Checkpoint {
  private readonly files = new Map<string, SafetensorsFile>();
  private shardOf = new Map<string, string>();

  private constructor(
    readonly source: Source,
    private readonly beforeDownload?: (bytes: number) => void,
  ) {}

  /** A checkpoint in one file is downloaded now, if the disk has room for it and for `convertedBytes` more. */
  static async open(
    source: Source,
    convertedBytes: number = 0,
    beforeDownload?: (bytes: number) => void,
  ): Promise<Checkpoint> {
    const checkpoint = new Checkpoint(source, beforeDownload);
    const toFetch = await source.bytesToFetch(SINGLE);
    if (toFetch !== undefined) {
      if (toFetch > 0) checkpoint.planDownload(toFetch, convertedBytes);
      checkpoint.shardOf = new Map((await checkpoint.shard(SINGLE)).names.map((name) => [name, SINGLE]));
      return checkpoint;
    }
    const index = await requireFile(source, INDEX);
    checkpoint.shardOf = new Map(Object.entries(readJson(index, indexSchema).weight_map));
    return checkpoint;
  }

  /** Refuses a download and a conversion that the disk has no room for, and otherwise announces the download. */
  planDownload(bytes: number, convertedBytes: number): void {
    requireDisk(this.source.name, bytes + convertedBytes);
    if (bytes > 0) this.beforeDownload?.(bytes);
  }

  has(name: string): boolean {
    return this.shardOf.has(name);
  }

  /** The first of `prefixes` under which there is a tensor `name`. */
  prefixOf(name: string, prefixes: string[]): string {
    const prefix = prefixes.find((candidate) => this.has(candidate + name));
    if (prefix === undefined) throw new UserError(`${this.source.name} has no tensor ${prefixes[0]}${name}.`);
    return prefix;
  }

  /** How much of the shards that hold these tensors has yet to be downloaded. It refuses a missing shard. */
  async bytesToFetch(names: string[]): Promise<number> {
    let total = 0;
    for (const shard of new Set(names.map((name) => this.shardWith(name)))) {
      const bytes = await this.source.bytesToFetch(shard);
      if (bytes === undefined) {
        const remedy = this.source.commit ? "Name another revision of the model" : "Copy it into that folder";
        const first = names.find((name) => this.shardOf.get(name) === shard);
        throw new UserError(`${this.source.name} has no ${shard}, which holds ${first}. ${remedy}.`);
      }
      total += bytes;
    }
    return total;
  }

  /** A tensor, which must have the shape that config.json implies. */
  async tensor(name: string, shape: readonly number[]): Promise<StoredTensor> {
    const tensor = (await this.shard(this.shardWith(name))).tensor(name);
    if (tensor.shape.join() === shape.join()) return tensor;
    throw new UserError(
      `${this.source.name}: ${name} has the shape [${tensor.shape.join(", ")}], ` +
        `but config.json implies [${shape.join(", ")}].`,
    );
  }

  revision(onProgress?: OnProgress): Promise<string> {
    return revisionOf(this.source, this.shardOf.values(), onProgress);
  }

  close(): void {
    for (const file of this.files.values()) file.close();
  }

  private shardWith(name: string): string {
    const shard = this.shardOf.get(name);
    if (!shard) throw new UserError(`${this.source.name} has no tensor ${name}.`);
    return shard;
  }

  private async shard(name: string): Promise<SafetensorsFile> {
    if (!this.files.has(name)) this.files.set(name, new SafetensorsFile(await requireFile(this.source, name)));
    return this.files.get(name)!;
  }
}
