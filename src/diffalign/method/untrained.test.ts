import { packagePath } from "../../files/folders";
import { DEFAULT_PAIR_MODEL } from "../../model/checkpoint/source";
import { readFit } from "../experiments/fit/stored";
import { splitText } from "../text/sentences";
import { readHead } from "./head";
import { methodOf } from "./method";
import { SHIPPED_PAIR_FIT } from "./pair-head";
import { everyWord, outlineOf } from "./outline";
import { blendOf, smooth, UNTRAINED } from "./untrained";

const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

test("smoothing is a convolution with a triangle, rescaled at the ends", () => {
  // numpy: w = [1, 2, 3, 2, 1]; convolve(x, w, "same") / convolve(ones(6), w, "same")
  expect(smooth([0, 1, 0, 0, 4, 2], 2)).toEqual(closeTo([2 / 6, 3 / 8, 6 / 9, 11 / 9, 16 / 8, 14 / 6]));
  expect(smooth([0.3, 0.9], 0)).toEqual([0.3, 0.9]);
});

test("half of a weight passes a clause's end, and 0.3 a sentence's", () => {
  expect(smooth([0, 1, 0], 1, ["sentence", "clause", "sentence"])).toEqual(closeTo([0.5 / 2.5, 2 / 2.8, 0.3 / 2.3]));
});

test("a text has the same outline whether its punctuation clings or stands alone", () => {
  const outline = (text) => {
    const { words, sentences } = splitText(text);
    const isPunctuation = words.map((word) => /^\p{P}$/u.test(word.text));
    return outlineOf({ words, sentences, wordOfSubword: [...words.keys()], isPunctuation });
  };
  const [clinging, alone] = [outline("Pay now, please. Thank you"), outline("Pay now , please . Thank you")];
  expect(clinging.breaks).toEqual(["sentence", "none", "clause", "sentence", "none"]);
  expect(alone.breaks).toEqual(clinging.breaks);
  expect(everyWord(alone, [0.1, 0.2, 0.9, 0.8, 0.3])).toEqual([0.1, 0.2, 0.2, 0.9, 0.8, 0.8, 0.3]);
});

test("the untrained method has the settings that all of dev chose in the frozen fit", () => {
  const { steps } = readFit(packagePath("results", "labse-fit"));
  const { model } = readHead();
  const { rival, radius, floor } = UNTRAINED;
  const layers = blendOf({ ...model, kind: "encoder" });
  expect(steps.at(-2).choices.at(-1)).toEqual({ rival, radius, floor, layers });
});

test("on LaBSE the default has the pair head, which was fitted on the same reading and pages as the quick one", () => {
  const { model, unit, layers, pages } = readHead();
  expect(readHead(SHIPPED_PAIR_FIT)).toMatchObject({ model, unit, layers, pages });
  const labse = { ...model, kind: "encoder", identity: { ...model, precision: "q8" } } as const;
  expect(methodOf(labse, {}).pair.model.name).toBe(DEFAULT_PAIR_MODEL);
  expect(methodOf(labse, { quick: true })).toMatchObject({ head: readHead(), pair: undefined });
});
