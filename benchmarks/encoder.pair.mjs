/**
 * The pair model in encoder.mjs. LaBSE aligns the sentences beforehand. Our time runs from words to their states, and
 * PyTorch's only from subword ids to theirs. The shipped head then scores every variant's states, with no floor.
 */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { encodedPairs } from "../dist/diffalign/encode/encoded-pairs.js";
import { readAligned } from "../dist/diffalign/encode/together.js";
import { gatherEvidence } from "../dist/diffalign/method/evidence.js";
import { readHead } from "../dist/diffalign/method/head.js";
import { everyWordOfPair } from "../dist/diffalign/method/outline.js";
import { pairHeadScores, readPairHead } from "../dist/diffalign/method/pair-head.js";
import { yardstickOf } from "../dist/diffalign/method/yardstick.js";
import { loadEncoder } from "../dist/model/encoder/load.js";

async function align(pairs, { layers }) {
  const [encoder, evidence] = [await loadEncoder(), new Map()];
  const yardstick = await yardstickOf(encoder, { layers });
  for await (const { pair, a, b } of encodedPairs(encoder, pairs, { layers }))
    evidence.set(pair, await gatherEvidence(a, b, { yardstick, blend: layers }));
  await encoder.close();
  return pairs.map((pair) => evidence.get(pair));
}

/** A reader that answers with the states in a file, one sequence after the other. */
function replaying(reader, file) {
  const states = new Float32Array(new Uint8Array(readFileSync(file)).buffer);
  let next = 0;
  const rows = (ids) => states.subarray(next, (next += (reader.leading + ids.length) * reader.width));
  return { ...reader, encode: async (sequences, layers) => sequences.map((ids) => layers.map(() => rows(ids))) };
}

export async function measurePairModel(pairs, { precision: precisions, device }, askPyTorch) {
  const [head, pairHead] = [readHead(), readPairHead()];
  const [{ layers, model }, evidence] = [pairHead, await align(pairs, head)];
  const layer = Math.max(...layers);

  async function read(reader) {
    const [start, readings] = [performance.now(), []];
    for (const pair of evidence) readings.push(await readAligned(reader, pair, layers));
    const seconds = (performance.now() - start) / 1000;
    const scored = evidence.map(async (pair, i) =>
      everyWordOfPair(pair, await pairHeadScores(head, pairHead, pair, readings[i])),
    );
    return { seconds, scores: await Promise.all(scored) };
  }

  const runs = [];
  for (const precision of precisions) {
    const [reader, sequences] = [await loadEncoder({ model: model.name, precision, device, deepestLayer: layer }), []];
    await reader.encode([[9]], layers);
    const encode = (some, ...rest) => (sequences.push(...some), reader.encode(some, ...rest));
    runs.push({
      name: `Konkordanz, ${precision}, ${device}`,
      ...(await read({ ...reader, encode })),
      reader,
      sequences,
    });
    await reader.close();
  }

  const [[{ reader, sequences }], scratch] = [runs, mkdtempSync(path.join(tmpdir(), "konkordanz-"))];
  try {
    const peers = await askPyTorch(model.name, { kind: "encoder", layer, layers, sequences, scratch });
    for (const peer of peers) if (peer.states) peer.scores = (await read(replaying(reader, peer.states))).scores;
    return { name: `${model.name}, layer ${layer}`, kind: "pair", runs, peers, subwords: sequences.flat().length };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
