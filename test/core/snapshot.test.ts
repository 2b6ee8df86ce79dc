import assert from "node:assert/strict";
import { hostRoom, useRooms } from "../attach/support.js";
import { contentOf, heard, openNpcs } from "./games.js";

const NPCS = {
  deer: { at: [0, 0, 30, 20], count: 6, randomMovement: { maxTiles: 5 } },
  wolf: { at: [12, 5], isAggressive: true, loot: ["tail"] },
  rat: { at: [5, 6], loot: ["tail"] },
  cook: { at: [4, 5], unique: true, actions: [{ when: "every", value: 7, do: [{ delay: 3 }, { say: "Soup!" }] }] },
};
const items = { tail: { name: "tail" } };
const content = contentOf(NPCS, { items, world: { rules: { respawn: 5 } } });
const EVENTS = ["walked", "hit", "missed", "said", "spawned", "died", "joined", "left", "took"];

function bagOf(npcs, player) {
  const told = heard(npcs, "told");
  npcs.command(player, "bag");
  return told[0].text;
}

function loot(npcs, player) {
  npcs.kill("rat#1", { by: player });
  assert.equal(npcs.command(player, "take").ok, true);
}

describe("a snapshot of createNpcs", () => {
  it("opens with other line endings, and with spaces before them", () => {
    const npcs = openNpcs({ content });
    npcs.kill("rat#1");
    for (const ending of ["\r\n", "\r", " \t\n"]) {
      const snapshot = npcs.snapshot().replaceAll("\n", ending);
      assert.deepEqual(openNpcs({ content, snapshot }).all(), npcs.all());
    }
  });

  it("may be null, as from a store that has none yet", () => {
    assert.deepEqual(openNpcs({ content, snapshot: null }).all(), openNpcs({ content }).all());
  });

  const play = (npcs, from, to) => {
    const events = EVENTS.map((type) => heard(npcs, type));
    const frames = [];
    for (let frame = from; frame < to; frame++) {
      npcs.setPlayer("ann", { x: 5 + ((frame >> 4) % 6), y: 5 });
      npcs.setSpectator("eye", { x: 0, y: 0 });
      if (frame % 150 === 99) npcs.kill(npcs.near({ x: 5, y: 5 }, 99)[0].id, { by: "ann" });
      npcs.update(83);
      frames.push(npcs.all());
    }
    return structuredClone({ events, frames, now: npcs.now() });
  };

  for (const frames of [0, 1, 70, 105, 333])
    it(`carries on as if it had not stopped, after ${frames} updates`, () => {
      const [saved, untouched] = [openNpcs({ content }), openNpcs({ content })];
      for (const npcs of [saved, untouched]) play(npcs, 0, frames);
      const restored = openNpcs({ content, seed: undefined, snapshot: saved.snapshot() });
      const twice = openNpcs({ content, snapshot: restored.snapshot() });
      const expected = play(untouched, frames, frames + 300);
      assert.ok(expected.events.flat().length > 20);
      for (const npcs of [saved, restored, twice]) assert.deepEqual(play(npcs, frames, frames + 300), expected);
    });

  it("keeps variables, data and the time of a zone that sleeps", () => {
    const npcs = openNpcs({ content });
    npcs.act(() => npcs.zone.setVariable("world", "gate", 3));
    npcs.setData("rat#1", { rage: 2 });
    npcs.update(12_345);
    const variables = new Map();
    const restored = openNpcs({ content, variables, snapshot: npcs.snapshot() });
    assert.deepEqual([variables.get("gate"), restored.get("rat#1").data, restored.now()], [3, { rage: 2 }, 12_345]);
    variables.delete("gate");
    openNpcs({ content, variables, snapshot: npcs.snapshot() });
    assert.equal(variables.has("gate"), false);
  });

  for (const [who, identify, id] of [
    ["their id", undefined, "ann"],
    ["their identity", () => ({ id: "7" }), "later"],
  ])
    it(`lets a player go who is not set again, and keeps their character by ${who}`, () => {
      const npcs = openNpcs({ content, identify });
      npcs.setPlayer("ann", { x: 5, y: 5 });
      loot(npcs, "ann");
      const restored = openNpcs({ content, identify, snapshot: npcs.snapshot() });
      const left = heard(restored, "left");
      restored.update(50);
      assert.deepEqual([left[0].who, restored.actor("ann"), restored.zone.isAwake], ["ann", undefined, false]);
      const again = openNpcs({ content, identify, snapshot: restored.snapshot() });
      again.setPlayer(id, { x: 5, y: 5 });
      assert.equal(bagOf(again, id), "You carry tail.");
    });

  it("gives a saved character to their owner, and not to whoever has their id now", () => {
    const npcs = openNpcs({ content, identify: () => ({ id: "first" }) });
    npcs.setPlayer("one", { x: 5, y: 5 });
    loot(npcs, "one");
    for (const order of [
      ["one", "two"],
      ["two", "one"],
    ]) {
      const identify = (id) => ({ id: id === "two" ? "first" : "other" });
      const restored = openNpcs({ content, identify, snapshot: npcs.snapshot() });
      for (const id of order) restored.setPlayer(id, { x: 5, y: 5 });
      restored.update(50);
      assert.deepEqual([bagOf(restored, "one"), bagOf(restored, "two")], ["You carry nothing.", "You carry tail."]);
    }
  });

  it("has all that an event sets off, when a listener takes it", () => {
    const rat = { at: [5, 6], actions: [{ when: "death", do: [{ setVariable: { name: "world.dead", to: 1 } }] }] };
    const content = contentOf({ rat });
    const npcs = openNpcs({ content });
    let snapshot;
    npcs.on("hit", () => (snapshot = npcs.snapshot()));
    npcs.setPlayer("ann", { x: 5, y: 5 });
    npcs.kill("rat#1", { by: "ann" });
    assert.equal(openNpcs({ content, snapshot }).zone.getVariable("world", "dead"), 1);
  });

  it("opens after the content has been edited", () => {
    const npcs = openNpcs({ content });
    play(npcs, 0, 50);
    const { deer, ...rest } = NPCS;
    const edited = contentOf({ ...rest, owl: { at: [1, 1] } }, { items });
    edited.grid[5] = `${".".repeat(12)}#${".".repeat(47)}`;
    edited.spawns.find(({ npc }) => npc === "wolf").at = [13, 5];
    const { frames } = play(openNpcs({ content: edited, snapshot: npcs.snapshot() }), 50, 60);
    assert.deepEqual(frames[0].map(({ id }) => id).sort(), ["cook#1", "owl#1", "rat#1", "wolf#1"]);
  });

  it("is refused, with the cause, when it is damaged", () => {
    const npcs = openNpcs({ content });
    play(npcs, 0, 5);
    const text = npcs.snapshot();
    for (const snapshot of [
      "",
      "{}",
      text.slice(0, -40),
      text.replace("deer#1", "deer#7"),
      text.replace("seed", "sees"),
    ])
      assert.throws(
        () => openNpcs({ content, snapshot }),
        /createNpcs: "snapshot" cannot be opened: it has been cut short/,
      );
    assert.throws(() => openNpcs({ content, snapshot: text, zone: "cave" }), /and not of "cave"/);
    assert.throws(() => openNpcs({ content, snapshot: {} }), /"snapshot" is wrong/);
  });
});

describe("a snapshot of a room", () => {
  const start = useRooms();

  it("keeps NPCs, and gives characters back by identity", async () => {
    const content = contentOf({ rat: NPCS.rat, ox: { at: [7, 7] } }, { items });
    const identify = () => ({ id: "ann" });
    const game = await start(hostRoom(content, { identify }));
    const { client } = await game.enter();
    await game.advance(20);
    loot(game.npcs, client);
    game.npcs.setData("ox#1", { rage: 2 });
    const snapshot = game.npcs.snapshot();

    const next = await start(hostRoom(content, { identify, snapshot }));
    const ann = await next.enter();
    assert.ok(next.npcs.now() >= 20_000);
    assert.deepEqual([[...ann.world.npcs.keys()], [...ann.world.loot.keys()]], [["ox#1"], ["body:rat#1"]]);
    assert.deepEqual([next.npcs.get("ox#1").data, bagOf(next.npcs, ann.client)], [{ rage: 2 }, "You carry tail."]);
    assert.deepEqual(
      next.npcs.changes(ann.client).appeared.map(({ id }) => id),
      ["ox#1"],
    );
  });
});
