import assert from "node:assert/strict";
import { contentOf, openNpcs, withInventory } from "./games.js";

const items = { sword: { name: "sword" }, tail: { name: "tail" } };

function offering(steps, bag) {
  const dialogs = { deal: { nodes: { ask: { say: "Well?", choices: [{ say: "Deal.", do: steps }] } } } };
  const game = withInventory(contentOf({ cook: { at: [6, 5], dialog: "deal" } }, { items, dialogs }), bag);
  game.npcs.talk("ann", "cook");
  return game;
}

describe("scripts and quests on a game's own inventory", () => {
  it("call off a trade that it refuses", () => {
    const game = offering([{ takeItem: "tail" }, { giveObject: "sword" }], { tail: 1 });
    game.refuses = (item) => item === "sword";
    assert.deepEqual([game.pick("Deal").reason, game.bag], ["bag-full", { tail: 1 }]);
    game.refuses = () => false;
    assert.deepEqual([game.pick("Deal").ok, game.bag], [true, { sword: 1 }]);
  });

  it("give the price back if the goods are refused after a wait", () => {
    const game = offering([{ takeItem: "tail" }, { delay: 2 }, { giveObject: "sword" }], { tail: 1 });
    game.refuses = (item) => item === "sword";
    game.pick("Deal");
    game.npcs.update(3000);
    assert.deepEqual(game.bag, { tail: 1 });
  });

  it("take more than 100 of a kind", () => {
    const take = { takeItem: { item: "tail", count: 80 } };
    const game = offering([take, take, { giveObject: "sword" }], { tail: 170 });
    assert.deepEqual([game.pick("Deal").ok, game.bag], [true, { tail: 10, sword: 1 }]);
  });

  it("keep a quest open while its reward is refused", () => {
    const quests = { job: { name: "job", giver: "cook", steps: [{ fetch: "tail" }], reward: { items: ["sword"] } } };
    const game = withInventory(contentOf({ cook: { at: [6, 5] } }, { items, quests }), { tail: 1 });
    game.npcs.talk("ann", "cook");
    for (const words of ["(job)", "I will"]) game.pick(words);
    game.refuses = (item) => item === "sword";
    assert.deepEqual([game.run("give tail to cook").reason, game.bag], ["bag-full", { tail: 1 }]);
    game.refuses = () => false;
    assert.deepEqual([game.run("give tail to cook").ok, game.bag], [true, { sword: 1 }]);
  });
});

describe("rooms of one zone that share variables", () => {
  it("each have their own unique NPC", () => {
    const options = { content: contentOf({ boss: { at: [6, 5], unique: true } }), variables: new Map() };
    function open(more) {
      const npcs = openNpcs({ ...options, ...more });
      npcs.setPlayer("ann", { x: 5, y: 5 });
      return npcs;
    }
    const [first, second] = [open(), open()];
    first.kill("boss#1", { by: "ann" });
    first.act(() => first.zone.setVariable("world", "won", 1));
    const rooms = [first, second, open(), open({ snapshot: first.snapshot() })];
    for (const npcs of rooms) npcs.update(1000);
    assert.deepEqual(
      rooms.map((npcs) => npcs.all().length),
      [0, 1, 1, 0],
    );
    assert.equal(second.zone.getVariable("world", "won"), 1);
  });
});
