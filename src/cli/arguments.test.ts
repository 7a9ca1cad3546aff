import { levels, names, wholeNumber } from "./arguments";

test("a whole number must be one, and within its bounds", () => {
  expect(wholeNumber(1, 8)("8")).toBe(8);
  for (const text of ["0", "9", "1.5", "2x", ""]) expect(() => wholeNumber(1, 8)(text)).toThrow("from 1 to 8");
});

test("names and levels add up, and a level may hold a comma", () => {
  expect(names("b, c", ["a"])).toEqual(["a", "b", "c"]);
  expect(levels("model=A, large, tone = plain", { language: "de" })).toEqual({
    language: "de",
    model: "A, large",
    tone: "plain",
  });
  expect(() => levels("de")).toThrow("FACTOR=LEVEL");
});
