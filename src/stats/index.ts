export { binomialShare, mcnemarTest } from "./binomial";
export { asShare, clusterBootstrap, percentileInterval, type Estimate } from "./bootstrap";
export { holm } from "./holm";
export { paddedBootstrap } from "./padded-bootstrap";
export { signedRankTest } from "./signed-rank";
export { seededRandom, shuffled, type Random } from "./random";
export { spearman } from "./spearman";
