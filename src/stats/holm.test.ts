import fc from "fast-check";
import { holm } from "./holm";
import reference from "./testing/reference.json";

test.each(reference.holm)("family %# agrees with statsmodels", ({ p, adjusted }) => {
  expect(holm(p)).toEqual(adjusted.map((value) => expect.closeTo(value, 12)));
});

test("it rejects just what the step-down procedure rejects", () => {
  const family = fc.array(fc.integer({ min: 0, max: 200 }).map((steps) => steps / 4096));
  const property = fc.property(family, (p) => {
    const sorted = p.toSorted((a, b) => a - b);
    const stop = sorted.find((value, place) => value > 0.05 / (p.length - place)) ?? Infinity;
    expect(holm(p).map((adjusted) => adjusted <= 0.05)).toEqual(p.map((value) => value < stop));
  });
  fc.assert(property, { seed: 1 });
});

test("an empty family stays empty, and what is no p-value is refused", () => {
  expect(holm([])).toEqual([]);
  for (const p of [NaN, -0.1, 1.1, null]) expect(() => holm([0.5, p as number])).toThrow(RangeError);
});
