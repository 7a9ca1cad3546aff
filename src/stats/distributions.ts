/** Exact distribution functions. Their 400 files take longer to load than most commands to run, so each waits for its first call. */
/* eslint-disable @typescript-eslint/no-require-imports */
type Distribution = (at: number, first: number, second: number) => number;

function lazily(load: () => unknown): Distribution {
  let loaded: Distribution | undefined;
  return (at, first, second) => (loaded ??= load() as Distribution)(at, first, second);
}

export const betaQuantile = lazily(() => require("@stdlib/stats-base-dists-beta-quantile"));
export const binomialCdf = lazily(() => require("@stdlib/stats-base-dists-binomial-cdf"));
export const normalCdf = lazily(() => require("@stdlib/stats-base-dists-normal-cdf"));
