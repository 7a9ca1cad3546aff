import { readFit } from "../../diffalign/experiments/fit/stored";
import { packagePath } from "../../files/folders";
import { headAdvice } from "./text";

test("a fit recommends its head only if that beats the untrained method", () => {
  const fit = readFit(packagePath("results", "pair-fit"));
  expect(headAdvice("fit", fit)).toMatch(/--head fit$/);
  expect(headAdvice("fit", { ...fit, pair: fit.steps[0] })).toMatch(/no better.*--head none/);
});
