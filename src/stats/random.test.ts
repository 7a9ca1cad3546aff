import { seededRandom, shuffled } from "./random";
import reference from "./testing/reference.json";

test("the sequence, on which stored runs depend, is sfc32's", () => {
  const random = seededRandom("order", 7);
  expect(reference.random.map(() => random() * 2 ** 32)).toEqual(reference.random);
});

test("a seed's parts are kept apart", () => {
  const seeds = [[1, 23], [12, 3], ["1", 23], [123]];
  expect(new Set(seeds.map((seed) => seededRandom(...seed)())).size).toBe(4);
});

test("a shuffle draws from the last place down, and leaves its input alone", () => {
  const items = Object.freeze([..."abcd"]);
  const draws = [0.3, 0.1, 0.9];
  expect(shuffled(items, () => draws.shift()!).join("")).toBe("cdab");
});

test("every order is as likely as another", () => {
  const random = seededRandom(0);
  const orders = Array.from({ length: 6000 }, () => shuffled([..."abc"], random).join(""));
  const counts = [...new Set(orders)].map((order) => orders.filter((each) => each === order).length);
  expect(counts).toHaveLength(6);
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
});
