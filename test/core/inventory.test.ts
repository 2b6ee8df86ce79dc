import assert from "node:assert/strict";
import { contentOf, heard, logged, withInventory } from "./games.js";

const items = { sword: { name: "sword", value: 50 }, tail: { name: "tail", value: 10 } };
const shop = { sells: [{ item: "sword", price: 25, count: 1 }] };
const RAT = { at: [6, 6], loot: ["tail"], coins: { silver: [2, 100] } };
const lying = (npcs) => npcs.changes("ann").loot.appeared.map(({ items, coins }) => [items.length, coins]);

describe("a game's own inventory that refuses", () => {
  for (const throws of [false, true])
    it(`calls off a purchase, by ${throws ? "throwing" : "giving false"}`, () => {
      const lines = logged();
      const game = withInventory(contentOf({ smith: { at: [6, 5], shop } }, { items }), { coins: 30 }, { throws });
      const bought = heard(game.npcs, "bought");
      game.run("shop smith");
      for (const refused of ["sword", "coins"]) {
        game.refuses = (item) => item === refused;
        assert.equal(game.run("buy sword").reason, refused === "sword" ? "bag-full" : "not-allowed");
        assert.deepEqual([game.bag, bought, lines], [{ coins: 30 }, [], []]);
      }
      game.refuses = () => false;
      game.calls.length = 0;
      assert.deepEqual([game.run("buy sword"), game.bag], [{ ok: true }, { coins: 5, sword: 1 }]);
      assert.deepEqual(game.calls, [
        ["coins", -25],
        ["sword", 1],
      ]);
    });

  it("is told when it refuses too late, by a promise", async () => {
    const lines = logged();
    const inventory = { contents: () => ({ coins: 30 }), change: async (_id, item) => item !== "sword" };
    const game = withInventory(contentOf({ smith: { at: [6, 5], shop } }, { items }), {}, { inventory });
    game.run("shop smith");
    game.run("buy sword");
    await Promise.resolve();
    assert.equal(lines.length, 1);
    assert.match(lines[0], /inventory.change failed: its promise gave false for "sword".* must not be async/);
  });

  it("calls off a sale, a gift and a drop", () => {
    const game = withInventory(contentOf({ smith: { at: [6, 5], shop } }, { items }), { coins: 3, tail: 1 });
    game.npcs.setPlayer("bob", { x: 5, y: 6 });
    game.run("shop smith");
    const events = ["sold", "gave", "dropped"].map((type) => heard(game.npcs, type));
    for (const [refuses, ...lines] of [
      [(_, count) => count < 0, "sell tail", "give tail to smith", "give 2 copper to smith", "drop tail", "drop all"],
      [(item) => item === "coins", "sell tail", "drop all"],
      [(_item, _count, id) => id === "bob", "give tail to bob", "give 2 copper to bob"],
    ])
      for (const line of lines) {
        game.refuses = refuses;
        assert.match(game.run(line).reason, /^(bag-full|not-allowed)$/, line);
        assert.deepEqual(game.bags, { ann: { coins: 3, tail: 1 }, bob: {} }, line);
      }
    assert.deepEqual([events.flat(), lying(game.npcs)], [[], []]);
  });

  it("leaves loot on the body, until there is room", () => {
    const game = withInventory(contentOf({ rat: RAT }, { items }), {});
    game.refuses = (item) => item === "tail";
    game.npcs.kill("rat#1", { by: "ann" });
    assert.deepEqual([game.bag, lying(game.npcs), game.run("take").reason], [{ coins: 20 }, [[1, 0]], "bag-full"]);
    game.refuses = () => false;
    assert.deepEqual([game.run("take").ok, game.bag], [true, { coins: 20, tail: 1 }]);
  });

  it("leaves what a kill has earned at the player's feet", () => {
    const actions = [{ when: "death", do: [{ giveObject: "sword" }, { giveCoins: { silver: 1 } }] }];
    const game = withInventory(contentOf({ rat: { at: [9, 9], actions } }, { items }), {});
    game.refuses = () => true;
    game.npcs.kill("rat#1", { by: "ann" });
    assert.deepEqual(game.bag, {});
    game.refuses = () => false;
    assert.deepEqual([game.run("take").ok, game.bag], [true, { coins: 10, sword: 1 }]);
  });

  it("logs a mistake in the game's code", () => {
    const lines = logged();
    const game = withInventory(contentOf({}, { items }), { tail: 1 });
    game.refuses = (item) => item.no.such;
    assert.equal(game.run("drop tail").ok, false);
    assert.match(lines[0], /inventory.change failed: TypeError/);
  });

  it("may call back while it is asked", () => {
    const game = withInventory(contentOf({ smith: { at: [6, 5], shop } }, { items }), { coins: 30 });
    game.refuses = () => game.npcs.all().length === 0;
    game.run("shop smith");
    assert.deepEqual([game.run("buy sword").ok, game.bag], [true, { coins: 5, sword: 1 }]);
  });
});

describe("a large stack in a game's own inventory", () => {
  it("is dropped whole, or not at all", () => {
    const game = withInventory(contentOf({}, { items }), { tail: 1e9 });
    assert.deepEqual([game.run("drop all").reason, game.bag], ["not-allowed", { tail: 1e9 }]);
    game.bag.tail = 250;
    assert.deepEqual([game.run("drop all").ok, game.bag, lying(game.npcs)], [true, {}, [[250, 0]]]);
  });

  it("is counted whole", () => {
    const game = withInventory(contentOf({}, { items }), { tail: 5000 });
    const told = heard(game.npcs, "told");
    game.run("bag");
    assert.match(told[0].text, /4900 more/);
  });
});
