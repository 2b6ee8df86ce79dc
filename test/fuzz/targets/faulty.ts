// Faults on purpose, to show that the harness catches them.
const forever = (step) => {
  for (;;) step();
};
const recurse = () => recurse() + 1;
const hoard = [];

const CASES = [
  () => JSON.parse("null").name,
  recurse,
  () => forever(() => {}),
  () => forever(() => hoard.push(Array(100_000).fill(0.5))),
  () => forever(() => hoard.push(Buffer.alloc(2 ** 20, 1))),
  () => new Promise(() => setImmediate(() => JSON.parse("{"))),
  () => "result",
  () => new Promise(() => {}),
];

export const make = (_random, index) => index;
export const attempt = (index) => CASES[index]();
