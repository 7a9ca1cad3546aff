import { paddedRuns } from "./packs";

const HEADS = { heads: 2, groups: 2, size: 8, causal: false };

test("a filled run's shape depends on its sequence's length alone, and each copy is masked as its original", () => {
  const lengths = Array.from({ length: 200 }, (_, i) => 1 + ((i * i) % 601));
  const runs = paddedRuns(lengths, HEADS, 1024, true);
  expect(new Set(runs.flatMap(({ members }) => members.map(({ index }) => index))).size).toBe(lengths.length);
  for (const run of runs) {
    const { batch, mask } = run.inputs();
    run.members.forEach(({ index, rows }, slot) => {
      const [alone] = paddedRuns([lengths[index]], HEADS, 1024, true);
      expect(batch.data.join()).toBe(alone.inputs().batch.data.join());
      const seen = (mask.data as Float32Array).subarray(slot * rows, (slot + 1) * rows).filter((value) => value === 0);
      expect(seen.length).toBe(lengths[index]);
    });
  }
});
