import { splitReasoning } from "./reasoning";

test.each([
  ["<think>Hm.</think>\n\nYes", "Hm."],
  ["<|inner_prefix|>Hm.<|inner_suffix|>Yes", "Hm."],
  ["[THINK]Hm.[/THINK]Yes", "Hm."],
  ["<|channel|>analysis<|message|>Hm.<|channel|>final<|message|>Yes", "Hm."],
  ["Hm.\n</think>\nYes", "Hm."],
  ["<think>Hm.</think>No<think>Well.</think>No after all.</think>Yes", "Hm.\nWell.\nNo after all."],
  ["<think>\n\n</think>\n\nYes", undefined],
])("%j says Yes", (reply, reasoning) => {
  expect(splitReasoning(reply)).toEqual({ content: "Yes", reasoning, unfinished: false });
});

test("reasoning that never closes leaves nothing said", () => {
  expect(splitReasoning("<think>Yes")).toEqual({ content: "", reasoning: "Yes", unfinished: true });
});

test("a reply without tags is kept to the letter", () => {
  expect(splitReasoning(" I think <b>Yes</b>\n")).toEqual({ content: " I think <b>Yes</b>\n", unfinished: false });
});
