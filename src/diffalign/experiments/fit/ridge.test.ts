import { gramMatrix } from "../../../model/graph/gram";
import { fitRidge } from "./ridge";

const fitted = async (rows: number[][], inputs: number) => {
  const gram = await gramMatrix(Float32Array.from(rows.flatMap((row) => [...row, 1])), inputs + 3);
  return fitRidge(Float64Array.from(gram), inputs, 0.5).map(({ bias, weights }) => [bias, ...weights]);
};

test("biases and weights are those of NumPy's least squares on the rows, with rows for the penalty", async () => {
  const rows = [
    [1.0, 20.0, 3.0, 0.0, 1.0],
    [2.0, 10.0, 5.0, 1.0, 1.0],
    [3.0, 40.0, 4.0, 0.0, 0.0],
    [4.0, 30.0, 9.0, 1.0, 0.0],
    [6.0, 60.0, 1.0, 1.0, 0.5],
  ];
  const expected = [
    [0.15230845, 0.14045123, -0.00471017, 0.03385751],
    [1.25791478, -0.0450065, -0.00965923, -0.06927239],
  ];
  expect(await fitted(rows, 3)).toEqual(expected.map((each) => each.map((value) => expect.closeTo(value, 7))));
});

test("a constant input gets no weight, and no rows give zeros", async () => {
  expect(
    await fitted(
      [
        [7, 0, 1],
        [7, 1, 1],
      ],
      1,
    ),
  ).toEqual([
    [0.5, 0],
    [1, 0],
  ]);
  expect((await fitted([], 1)).flat()).toEqual([0, 0, 0, 0]);
});
