import { Command } from "commander";
import { addDiffCommand } from "../../cli/diff/command";
import { reportText } from "../../cli/diff/report";
import { packagePath } from "../../files/folders";
import { verifyRun } from "../../kinds";
import { dashboardHtml } from "../dashboard/page";
import { readFit } from "../experiments/fit/stored";
import { findingsOf } from "./findings";
import { findingsMeasureSchema, measureFindings } from "./measure";
import { toyComparison } from "./testing/toy-comparison";

// One row more, before any other module has read the table.
jest.mock("./kinds", () => {
  const table = jest.requireActual("./kinds");
  const { findingIn, textOf } = jest.requireActual("./passage");
  const asks = (side, span) => textOf(side, span).endsWith("?");
  table.FINDING_KINDS.push({
    name: "question",
    label: "Question or statement",
    detect: ({ comparison, passages }) =>
      passages
        .filter(({ a, b }) => asks(comparison.a, a) !== asks(comparison.b, b))
        .map((passage) => findingIn(comparison, passage, passage, 0.6, "only one side asks")),
  });
  return table;
});

const [a, b] = ["Dogs ride free?", "Hunde fahren gratis."];
const comparison = toyComparison([[a, b]]);

test("a new kind of finding is found, printed, shown and measured", () => {
  const findings = findingsOf(comparison);
  expect(findings).toMatchObject([{ kind: "question", note: "only one side asks" }]);

  const page = { a: { name: "a", text: a }, b: { name: "b", text: b }, comparison, findings };
  expect(reportText({ pages: [page] } as never)).toMatch(/^1. question [^]*1 finding: 1 question\.$/);
  expect(dashboardHtml({ pairs: [page] })).toContain("1. Question or statement");
  const program = new Command();
  addDiffCommand(program);
  expect(program.commands[0].helpInformation()).toContain("untranslated,question,page");

  const gold = [{ id: 1, page: "1", language: "de", a, b, labels: { a: [1, 1, 1], b: [1, 1, 1] } }];
  const measure = findingsMeasureSchema.parse(measureFindings(gold, [comparison], 0.5));
  expect(measure.precision.question).toMatchObject({ hits: 1, total: 1 });
});

test("a new kind of finding leaves the stored fit readable and verifiable", () => {
  const run = packagePath("results", "labse-fit");
  expect(Object.keys(readFit(run).findings.head.precision)).not.toContain("question");
  expect(verifyRun(run)).toEqual([]);
});
