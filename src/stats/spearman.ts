import { ordering, requirePairs } from "./ranks";

/**
 * Prepares Spearman's correlation for resampling. Pair i lies in cluster `clusters[i]` (0, 1, …). The function returned
 * gives the correlation of the sample that holds cluster c `counts[c]` times, exactly as if it were ranked afresh,
 * but in linear time: the sorting is done once, here. It returns NaN when either side of that sample is constant.
 */
export function clusteredSpearman(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  clusters: ArrayLike<number>,
): (counts: ArrayLike<number>) => number {
  requirePairs(x, y);
  requirePairs(x, clusters);
  const byX = ordering(x);
  const byY = ordering(y);
  const cluster = byX.order.map((index) => clusters[index]);
  const yGroup = byX.order.map((index) => byY.group[index]);
  const xSizes = Uint32Array.from(byX.sizes);
  const yRank = new Float64Array(byY.sizes.length);

  return (counts) => {
    const weights = Float64Array.from(counts);
    yRank.fill(0);
    for (let i = 0; i < cluster.length; i++) yRank[yGroup[i]] += weights[cluster[i]];
    const total = yRank.reduce((sum, weight) => sum + weight, 0);

    // Ranks are centred on 0, so that sums of their products are covariances.
    let yy = 0;
    for (let group = 0, below = -total / 2; group < yRank.length; group++) {
      const weight = yRank[group];
      yRank[group] = below + weight / 2;
      yy += weight * yRank[group] ** 2;
      below += weight;
    }
    let xx = 0;
    let xy = 0;
    for (let group = 0, i = 0, below = -total / 2; group < xSizes.length; group++) {
      let weight = 0;
      let yRanks = 0;
      for (const end = i + xSizes[group]; i < end; i++) {
        weight += weights[cluster[i]];
        yRanks += weights[cluster[i]] * yRank[yGroup[i]];
      }
      const rank = below + weight / 2;
      xx += weight * rank * rank;
      xy += rank * yRanks;
      below += weight;
    }
    return Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
  };
}

/** Spearman's rank correlation with average ranks for ties, in n log n. NaN when either list is constant, as in SciPy. */
export function spearman(x: ArrayLike<number>, y: ArrayLike<number>): number {
  return clusteredSpearman(x, y, new Uint8Array(x.length))([1]);
}
