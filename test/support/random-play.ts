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
      pack: "wolves",
      abilities: ["bash", "mend", "vanish"],
      equipment: ["cap"],
      decisions: [{ name: "scavenge", scores: { greed: { random: 35 } }, do: "approach loot take", cooldown: 2 }],
      speed: 6,
      toughness: 0.5,
      randomMovement: RESTLESS,
      loot: { tooth: 100 },
    },
    host: { dialog: "chat", randomMovement: { maxTiles: 12, minDelay: 0, maxDelay: 4000 } },
    post: { greeting: "Hm.", toughness: 0.2, abilities: ["blast"], "keep range": 4, "flee at": 40 },
  },
  items: { tail: { mass: 300 }, tooth: { damage: 30, range: 3 }, cap: { slot: "head", armour: 20 } },
  abilities: {
    blast: {
      range: 5,
      area: 2,
      cost: { sp: 10 },
      save: "half",
      effects: [{ damage: [20, 60] }, { curse: { seconds: 2, armour: -10 } }],
    },
    bash: { kind: "skill", cooldown: 3, effects: [{ stun: 1 }, { push: true }, { damage: 5 }] },
    mend: { target: "ally", range: 4, area: 2, effects: [{ heal: 20 }, { dispel: true }] },
    vanish: { target: "self", cooldown: 6, likelihood: 10, effects: [{ hide: 3 }] },
  },
  dialogs: {
    chat: {
      nodes: {
        a: { say: "A", choices: [{ say: "on", next: "b" }, { say: "off" }] },
        b: { say: "B", choices: [{ say: "back", next: "a" }] },
      },
    },
  },
  world: {
    player: { abilities: ["blast", "bash", "mend", "vanish"] },
    rules: { "revive after": 2, "loot rights": 3, "body lasts": 8, round: 0.5 },
  },
};

const npc = fc.constantFrom("rat", "wolf", "host", "post");
const line = fc.oneof(
  fc.tuple(fc.nat(19), fc.nat(5)).map(([x, y]) => `goto ${x} ${y}`),
  npc.map((name) => `attack ${name}`),
  npc.map((name) => `approach ${name} talk`),
  fc.tuple(fc.constantFrom("blast", "bash", "possess", "follow"), npc).map((words) => words.join(" ")),
  fc.constantFrom("mend", "vanish", "release", "release", "wield tooth", "wear cap", "drop tooth", "drop all"),
  fc
    .tuple(
      npc,
      fc.constantFrom("attack rat", "attack player", "follow player", "escort player to far", "take", "drop all"),
    )
    .map((words) => `force ${words.join(" ")}`),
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
