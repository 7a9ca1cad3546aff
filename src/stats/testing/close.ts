/** Agreement to nine significant digits, which also holds a p of 10⁻²⁰ to account. */
export function expectClose(actual: number, expected: number) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-9 * Math.abs(expected));
}
