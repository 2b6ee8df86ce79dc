import fc from "fast-check";
import { RESTLESS } from "./worlds.js";

/** A cramped world in which everything gets in everything's way. */
export const BUSY_WORLD = {
  rows: [
    "........#...........",
    ".##.###.#.####.###..",
    "........#....#......",
    ".#.##.....##.#.#.##.",
    ".#....###..........#",
    "...##.....#.###.#...",
  ],
  view: 6,
  start: [
    [0, 0],
    [19, 0],
  ],
  doors: { out: { at: [0, 5], to: "yard" }, jump: { at: [7, 0], to: "here/far" } },
  places: { far: [19, 5] },
  spawns: [
    { npc: "rat", area: [0, 0, 20, 6], count: 5, respawn: 3 },
    { npc: "wolf", area: [9, 0, 11, 6], count: 2, respawn: 5 },
    { npc: "host", area: [0, 0, 9, 6], count: 3, respawn: 2 },
    { npc: "post", at: [8, 3], respawn: 1 },
  ],
  zones: {
    yard: { rows: ["...", "..."], diagonals: true, start: [[0, 0]], doors: { out: { at: [1, 1], to: "here" } } },
  },
  npcs: {
    rat: { toughness: 0.3, speed: 3, randomMovement: {}, loot: { tail: 100, tooth: 50 }, coins: { copper: [3, 80] } },
    wolf: {
      isAggressive: true,
      damage: 45,
      leash: 5,
      speed: 6,
      toughness: 0.5,
      randomMovement: RESTLESS,
      loot: { tooth: 100 },
    },
    host: { dialog: "chat", randomMovement: { maxTiles: 12, minDelay: 0, maxDelay: 4000 } },
    post: { greeting: "Hm.", toughness: 0.2 },
  },
  items: { tail: {}, tooth: {} },
  dialogs: {
    chat: {
      nodes: {
        a: { say: "A", choices: [{ say: "on", next: "b" }, { say: "off" }] },
        b: { say: "B", choices: [{ say: "back", next: "a" }] },
      },
    },
  },
  world: { rules: { "revive after": 2, "loot rights": 3, "body lasts": 8, round: 0.5 } },
};

const npc = fc.constantFrom("rat", "wolf", "host", "post");
const line = fc.oneof(
  fc.tuple(fc.nat(19), fc.nat(5)).map(([x, y]) => `goto ${x} ${y}`),
  npc.map((name) => `attack ${name}`),
  npc.map((name) => `approach ${name} talk`),
  fc.constantFrom("take", "take tooth", "approach body take", "approach body take"),
  fc.constantFrom("n", "e", "s", "w", "stop", "bye", "choose 1", "choose 2", "goto out", "goto jump", "look", "rejoin"),
);

/** Who does what, and how many seconds pass afterwards. `rejoin` is for the test to act out. */
export const randomPlay = (length) =>
  fc.array(fc.tuple(fc.nat(2), line, fc.constantFrom(0, 0, 0.01, 0.1, 0.25, 1, 3)), {
    minLength: length,
    maxLength: length,
  });

export const SEEDED = { seed: 1, endOnFailure: true };
