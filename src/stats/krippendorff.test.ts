import fc from "fast-check";
import { clusteredAlpha } from "./krippendorff";

const alphaOf = (units, metric) => clusteredAlpha([units], metric, { replicates: 1 })?.estimate;

/** Krippendorff's example of four observers with missing data, by unit ("Computing Krippendorff's Alpha-Reliability"). */
const UNITS = [
  [1, 1, 1],
  [2, 2, 3, 2],
  [3, 3, 3, 3],
  [3, 3, 3, 3],
  [2, 2, 2, 2],
  [1, 2, 3, 4],
  [4, 4, 4, 4],
  [1, 1, 2, 1],
  [2, 2, 2, 2],
  [5, 5, 5],
  [1, 1],
  [3],
];

test("it agrees with PyPI's krippendorff on the published example", () => {
  expect(alphaOf(UNITS, "nominal")).toBeCloseTo(0.743421052631579, 12);
  expect(alphaOf(UNITS, "interval")).toBeCloseTo(0.8491071428571428, 12);
});

test("it agrees with its definition over all pairs", () => {
  const unit = fc.array(fc.integer({ min: 0, max: 4 }), { maxLength: 5 });
  const property = fc.property(fc.array(unit, { maxLength: 8 }), (units) => {
    const paired = units.filter(({ length }) => length > 1);
    const all = paired.flat();
    const pairs = (values) => values.reduce((sum, a) => sum + values.reduce((part, b) => part + (a - b) ** 2, 0), 0);
    const observed = paired.reduce((sum, values) => sum + pairs(values) / (values.length - 1), 0) / all.length;
    const expected = 1 - observed / (pairs(all) / (all.length * (all.length - 1)));
    if (Number.isNaN(expected)) expect(alphaOf(units, "interval")).toBeUndefined();
    else expect(alphaOf(units, "interval")).toBeCloseTo(expected, 10);
  });
  fc.assert(property, { seed: 1 });
});

test("with all values the same it is undefined, and three units that agree prove little", () => {
  expect(clusteredAlpha([[[1, 1]], [[1, 1]]], "nominal")).toBeNull();
  expect(clusteredAlpha([[[1, 1]], [[1, 1]], [[2, 2]]], "nominal")).toEqual({
    estimate: 1,
    low: expect.closeTo(0.3, 0.5),
    high: 1,
  });
});
