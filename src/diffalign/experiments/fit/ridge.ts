/** Ridge regression from sums of products alone, so that any set of folds is fitted without another pass over words. */
import { dot } from "../../method/vectors";

/** Keeps a column that never varies from dividing by 0. */
const LEAST_VARIANCE = 1e-6;

/** Turns the lower triangle of a positive definite matrix into its Cholesky factor. */
function factorize(rows: readonly Float64Array[]): void {
  rows.forEach((row, i) => {
    for (let j = 0; j <= i; j++) {
      const other = rows[j];
      let rest = row[j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = i === j ? Math.sqrt(rest) : rest / other[j];
    }
  });
}

function solve(factor: readonly Float64Array[], right: readonly number[]): number[] {
  const x = [...right];
  factor.forEach((row, i) => (x[i] = (x[i] - dot(row.subarray(0, i), x)) / row[i]));
  for (let i = x.length - 1; i >= 0; i--) {
    x[i] /= factor[i][i];
    for (let k = 0; k < i; k++) x[k] -= factor[i][k] * x[i];
  }
  return x;
}

/**
 * `gram` is the Gram matrix of rows that hold `inputs` numbers, then the targets, then a 1. For each target, this
 * minimises the mean squared error plus `penalty` times the squared weights of the standardised inputs.
 */
export function fitRidge(gram: Float64Array, inputs: number, penalty: number): { bias: number; weights: number[] }[] {
  const size = Math.sqrt(gram.length);
  const count = Math.max(1, gram.at(-1)!);
  const means = Array.from(gram.subarray(-size), (total) => total / count);
  const covariances = (i: number, length: number): Float64Array =>
    gram.slice(i * size, i * size + length).map((total, j) => total / count - means[i] * means[j]);
  const factor = Array.from({ length: inputs }, (_, i) => covariances(i, i + 1));
  factor.forEach((row, i) => (row[i] += penalty * Math.max(row[i], LEAST_VARIANCE)));
  factorize(factor);
  return means.slice(inputs, -1).map((mean, target) => {
    const weights = solve(factor, [...covariances(inputs + target, inputs)]);
    return { bias: mean - dot(weights, means), weights };
  });
}
