import assert from "node:assert/strict";
import fc from "fast-check";
import { testWorld } from "../../server/testing/index.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { worldFolder } from "../support/worlds.js";

const RUNS = Number(process.env.RUNS ?? 25);
const TRIGGERS = [
  ...[
    "speech",
    "engage",
    "combat",
    "death",
    "killed",
    "player entry",
    "player exit",
    "receive item",
    "spawned",
    "entry",
  ].map((when) => ({ when })),
  { when: "every", value: 1 },
  { when: "health below", value: 60 },
  { when: "signal", value: "ping" },
  { when: "object in room", value: "corpse" },
  { when: "action", value: "attack" },
];
const target = { random: "anyone" };
const STEPS = [
  { say: "Hm, {player}." },
  { delay: 0.5 },
  { signal: "ping" },
  { move: "east" },
  { "walk to": [1, 0] },
  { teleport: [1, 0] },
  { "teleport all": [2, 0] },
  { "create mobile": { npc: "rat", lasts: 3 } },
  { "create object": "tooth" },
  { "destroy object": "corpse" },
  { "destroy object": "tooth" },
  { destroy: true },
  { "interpret command": "drop all" },
  { "interpret command": "take" },
  ...[
    { attack: true },
    { despawn: true },
    { "cast spell": "blast" },
    { "give object": "tooth" },
    { "take item": "tooth" },
  ].map((step) => ({ ...step, target })),
  { "teleport player": "yard/middle", target: { nearest: "player" } },
];
const asAnother = (step) =>
  ["attack", "move", "walk to", "cast spell"].some((word) => word in step) ? { ...step, as: target } : step;
const scripts = fc.array(
  fc
    .tuple(fc.constantFrom(...TRIGGERS), fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 4 }))
    .map(([trigger, steps]) => ({ ...trigger, do: trigger.when === "death" ? steps.map(asAnother) : steps })),
  { maxLength: 3 },
);

function assertSound({ population, space, inventories, bodies }) {
  const npcs = [...population.npcs.values()];
  const creatures = [...npcs, ...population.players.values()];
  assert.equal(new Set(npcs.map(({ tile }) => tile)).size, npcs.length, "two NPCs share a tile");
  assert.ok(!creatures.some(({ tile }) => space.terrain.blocked[tile]), "someone is in a wall");
  assert.ok(
    npcs.flatMap(({ holds }) => holds).every(({ owner }) => population.get(owner)?.dead === false),
    "a hold has outlived its owner",
  );
  const items = [
    ...creatures.flatMap((creature) => [...inventories.carriedBy(creature)]),
    ...[...bodies.byId.values()].flatMap(({ goods }) => [...goods.items]),
  ];
  assert.equal(new Set(items).size, items.length, "an item is in two places");
}

describe("under random scripts and random play", () => {
  it("the zone stays sound, and a script fails only at a stated limit", () => {
    const { npcs, items, zones } = BUSY_WORLD;
    const property = fc.property(scripts, scripts, scripts, randomPlay(40), (ofWolf, ofHost, ofTooth, moves) => {
      const world = testWorld(
        worldFolder({
          ...BUSY_WORLD,
          zones: { yard: { ...zones.yard, places: { middle: [1, 0] } } },
          npcs: { ...npcs, wolf: { ...npcs.wolf, actions: ofWolf }, host: { ...npcs.host, actions: ofHost } },
          items: { ...items, tooth: { ...items.tooth, actions: ofTooth.filter(({ when }) => when !== "spawned") } },
        }),
      );
      const players = ["ann", "bob", "cy"].map((name) => world.join(name, { operator: true }));
      for (const [who, line, seconds] of moves) {
        players[who].command(line === "rejoin" ? "say hello" : line);
        world.advance(seconds);
        for (const id of ["here", "yard"]) assertSound(world.zone(id));
      }
      for (const { message, interrupted } of world.eventsOf("failed"))
        if (!interrupted)
          assert.match(message, /does not end|may hold|has no way|can be given no more|not there to walk/);
    });
    fc.assert(property, { ...SEEDED, numRuns: RUNS });
  });
});
