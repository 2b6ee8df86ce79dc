import assert from "node:assert/strict";
import fc from "fast-check";
import { town, townFolder, visit } from "../support/society.js";
import { problemsOf } from "../support/worlds.js";

const ITEMS = { sword: { value: 100, damage: 5 }, apple: { value: 3 }, anvil: { value: 5, mass: 1e6 }, dust: {} };
const WORTH = { copper: 1, silver: 10, gold: 100, platinum: 1000 };
const wealthOf = ({ bag }) => [...bag.coins].reduce((sum, [coin, count]) => sum + count * WORTH[coin], 0);

function shopping(shop = { sells: ["sword", "apple", "anvil"] }, plan = {}) {
  const scene = town({ items: ITEMS, host: { shop }, ...plan });
  scene.ann.bag.addCoins("platinum", 1);
  scene.ann.command("shop host");
  return scene;
}

describe("shops", () => {
  it("ask a price by band, and pay one", () => {
    const prices = [0, 1500, 3000, 4500].map((opinion) => {
      const { world, ann } = shopping(undefined, { opinion });
      ann.command("buy sword");
      ann.command("sell sword");
      return [world.eventsOf("bought")[0].price, world.eventsOf("sold")[0].price];
    });
    assert.deepEqual(prices, [
      [125, 32],
      [100, 40],
      [85, 47],
      [70, 57],
    ]);
  });

  it("take small coins first, and give change in the largest", () => {
    const { ann } = shopping();
    ann.command("buy apple");
    assert.deepEqual(Object.fromEntries(ann.bag.coins), { gold: 9, silver: 9, copper: 7 });
    ann.command("buy 2 apple");
    assert.deepEqual([Object.fromEntries(ann.bag.coins), ann.carried().length], [{ gold: 9, silver: 9, copper: 1 }, 3]);
  });

  it("open by a choice, list their wares, and close with the dialog", () => {
    const { world, ann } = town({ items: ITEMS, host: { shop: { sells: [{ item: "sword", price: 125, count: 2 }] } } });
    ann.command("talk host");
    ann.pick("wares");
    ann.command("list");
    assert.equal(world.eventsOf("told").at(-1).text, "For sale: sword for 1 gold, 2 silver, 5 copper (2 left).");
    ann.command("goto 20 10");
    world.advance(5);
    assert.equal(ann.command("buy sword").reason, "no-shop");
  });

  it("refuse a whole trade that cannot be done, and change nothing", () => {
    const { ann } = shopping(
      { sells: ["sword", "anvil", { item: "apple", count: 2 }], buys: ["sword"] },
      { player: { inventory: ["dust", "apple"] } },
    );
    const lines = {
      "buy sword 11": "too-poor",
      "buy apple 3": "sold-out",
      "buy anvil": "too-heavy",
      "buy dust": "not-found",
      "buy sword -1": "not-found",
      "buy sword 0": "not-found",
      "sell apple": "not-wanted",
      "sell sword": "not-found",
      "sell all": "bad-arguments",
    };
    for (const [line, reason] of Object.entries(lines)) assert.equal(ann.command(line).reason, reason, line);
    assert.deepEqual([wealthOf(ann), ann.carried()], [1000, ["dust", "apple"]]);
  });

  it("sell the last one once, and restock one at a time, even while the zone sleeps", () => {
    const { world, ann } = shopping({ sells: [{ item: "apple", count: 3, restock: 10 }] });
    const bob = visit(world, "bob");
    bob.bag.addCoins("gold", 1);
    bob.command("shop host");
    assert.deepEqual([ann.command("buy apple 3").ok, bob.command("buy apple").reason], [true, "sold-out"]);
    for (const player of [ann, bob]) player.leave();
    const left = (seconds) => {
      world.advance(seconds);
      const cy = visit(world, "cy");
      cy.command("shop host");
      cy.leave();
      return /\((\d) left/.exec(world.eventsOf("told").at(-1).text)[1];
    };
    assert.deepEqual([9.9, 0.1, 10, 1e6].map(left), ["0", "1", "2", "3"]);
  });

  it("are not restocked by killing a keeper that respawns elsewhere", () => {
    const { world, ann } = shopping(
      {},
      {
        npcs: { pedlar: { shop: { sells: [{ item: "apple", count: 1, restock: 9999 }] } } },
        spawns: [{ npc: "pedlar", area: [11, 11, 2, 2], respawn: 1 }],
        player: { damage: 1e5 },
      },
    );
    for (let life = 0; life < 10; life++) {
      for (const line of ["shop pedlar", "buy apple", "attack pedlar"]) ann.command(line);
      world.advance(8);
    }
    assert.deepEqual([world.eventsOf("died").length, ann.carried()], [10, ["apple"]]);
  });

  it("sell on the very item that they bought", () => {
    const { ann } = shopping({}, { player: { equipment: ["sword"] } });
    const [sword] = ann.bag.items;
    ann.command("sell sword");
    assert.equal(ann.bag.equipped.size, 0);
    ann.command("buy sword");
    assert.deepEqual([[...ann.bag.items][0] === sword, ann.command("buy sword").reason], [true, "not-found"]);
  });

  it("do not buy an item that is being used up", () => {
    const actions = [{ when: "item used", do: [{ "give coins": { gold: 1 } }, { delay: 5 }, { destroy: true }] }];
    const { ann } = shopping({}, { items: { purse: { value: 10, actions } }, player: { inventory: ["purse"] } });
    ann.command("use purse");
    const reasons = ["sell purse", "buy purse"].map((line) => ann.command(line).reason);
    assert.deepEqual([reasons, ann.carried(), wealthOf(ann)], [["not-found", "not-found"], [], 1100]);
  });

  it("can be hidden until a dialog opens them", () => {
    const dialogs = {
      fence: {
        nodes: {
          a: { say: "?", choices: [{ say: "Psst.", do: [{ "open shop": true }], next: "b" }] },
          b: { say: "Quick." },
        },
      },
    };
    const { ann } = shopping(undefined, {
      host: { dialog: "fence", shop: { sells: ["apple"], "is hidden": true } },
      dialogs,
    });
    assert.deepEqual([ann.choices(), ann.command("buy apple").reason], [["Psst."], "no-shop"]);
    ann.pick("Psst");
    assert.equal(ann.command("buy apple").ok, true);
  });

  it("must have a price for every ware", () => {
    assert.match(
      problemsOf(townFolder({ items: ITEMS, host: { shop: { sells: ["dust"] } } }))[0],
      /"dust" has no fixed value/,
    );
  });

  it("let no sequence of trades make money, across shops, bands and coins", () => {
    const kinds = ["a", "b", "c"];
    const price = fc.integer({ min: 1, max: 400 });
    const shop = fc.record({
      prices: fc.array(fc.option(price, { nil: undefined }), { minLength: 3, maxLength: 3 }),
      rate: fc.integer({ min: 0, max: 100 }),
    });
    const move = fc.tuple(
      fc.constantFrom("buy", "buy", "sell"),
      fc.constantFrom(...kinds),
      fc.constantFrom("host", "rival"),
      fc.integer({ min: 0, max: 5000 }),
    );
    const setting = fc.record({
      values: fc.tuple(price, price, price),
      shops: fc.tuple(shop, shop),
      hero: fc.integer({ min: 1, max: 200 }),
      moves: fc.array(move, { minLength: 10, maxLength: 40 }),
    });
    let sales = 0;
    const neverGains = ({ values, shops, hero, moves }) => {
      const [host, rival] = shops.map(({ prices, rate }) => ({
        shop: {
          "buy rate": rate,
          sells: kinds.map((item, index) => ({ item, price: prices[index] ?? (item === "c" ? 50 : undefined) })),
        },
      }));
      const items = Object.fromEntries(
        kinds.map((kind, index) => [kind, { value: values[index], properties: { autovalue: kind === "c" } }]),
      );
      const { world, ann } = town({
        items,
        host,
        npcs: { rival: { ...rival, level: 30 } },
        spawns: [{ npc: "rival", at: [12, 10] }],
        rules: { prices: { hero } },
      });
      ann.bag.addCoins("platinum", 50);
      for (const [verb, kind, keeper, opinion] of moves) {
        ann.shift(opinion - ann.opinion());
        ann.command(`shop ${keeper}`);
        ann.command(`${verb} ${kind}`);
        assert.ok(wealthOf(ann) <= 50_000);
      }
      const total = (type) => world.eventsOf(type).reduce((sum, { price }) => sum + price, 0);
      assert.equal(wealthOf(ann), 50_000 - total("bought") + total("sold"));
      for (const kind of kinds) {
        const prices = (type) =>
          world
            .eventsOf(type)
            .filter(({ item }) => item === kind)
            .map(({ price }) => price);
        if (kind !== "c") assert.ok(Math.max(...prices("sold")) <= Math.min(...prices("bought")));
      }
      sales += world.eventsOf("sold").length;
    };
    fc.assert(fc.property(setting, neverGains), { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
    assert.ok(sales > 30);
  });
});
