import { printable } from "./output";
import { withProgress } from "./progress";

afterEach(() => jest.restoreAllMocks());

test.each([
  [1, "50 s"],
  [60, "50 min"],
  [143.9, "2 h 00 min"],
  [10_000, "138 h 53 min"],
])("after a step of %d s, a resumed task has %s left", async (seconds, left) => {
  const write = jest.spyOn(process.stderr, "write").mockReturnValue(true);
  const clock = jest.spyOn(Date, "now").mockReturnValue(0);
  await withProgress(async (onProgress) => {
    onProgress({ task: "Asking", done: 49, total: 100 });
    clock.mockReturnValue(seconds * 1000);
    onProgress({ task: "Asking", done: 50, total: 100 });
  });
  expect(write.mock.calls.join("")).toMatch(new RegExp(`Asking \\S+ 49/100[^,].*50/100, ${left} left`, "s"));
});

test("a model's text cannot steer the terminal", () => {
  expect(printable("a\x1b[2J\r\x9b\tb\n")).toBe("a\uFFFD[2J\uFFFD\uFFFD\tb\n");
});
