export { binomialShare, mcnemarTest } from "./binomial";
export { clusterBootstrap, pairedBootstrap, percentileInterval, type Estimate } from "./bootstrap";
export { holm } from "./holm";
export { kendallTau } from "./kendall";
export { krippendorffAlpha } from "./krippendorff";
export { permutationTest } from "./permutation";
export { seededRandom, shuffled, type Random } from "./random";
export { signedRankTest } from "./signed-rank";
export { spearman } from "./spearman";
