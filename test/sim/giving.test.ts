import assert from "node:assert/strict";
import { on } from "../support/scripted.js";
import { town, visit } from "../support/society.js";

const items = { gem: { value: 50 }, anvil: { mass: 300 }, pebble: { value: 5 } };
const fill = ({ zone, bag }, kind, count) => {
  for (let made = 0; made < count; made++) bag.items.add(zone.inventories.make(kind, 1));
};
const toldTo = (world, name) => world.eventsOf("told", name).map(({ text }) => text);
const receivers = (world) => world.eventsOf("gave").map(({ target }) => target);

describe("naming", () => {
  it("puts a player's exact name before an NPC's, and an NPC's id before both", () => {
    const { world, ann } = town({ items, host: { name: "Alfred" } });
    world.join("Alfred", { at: [13, 10] });
    fill(ann, "gem", 4);
    for (const name of ["Alfred", "host#1", "alfred", "@alfred"]) ann.command(`give gem to ${name}`);
    assert.deepEqual(receivers(world), ["Alfred", "host#1", "host#1", "Alfred"]);
  });

  it("reaches any player by @, and nobody else once they have left", () => {
    const { world, ann } = town({ items });
    const names = ["me", "target", "player", "host"];
    const players = names.map((name) => world.join(name));
    fill(ann, "gem", 5);
    for (const name of names) ann.command(`give gem to @${name}`);
    players[3].leave();
    assert.deepEqual([ann.command("give gem to @host").reason, receivers(world)], ["not-found", names]);
  });

  it("lets no player take a blow or a spell from a monster of their name", () => {
    const { world, ann } = town({
      items,
      npcs: { rat: { toughness: 100 } },
      spawns: [{ npc: "rat", at: [12, 10] }],
      abilities: { zap: { target: "enemy", range: 5, effects: [{ damage: 1 }] } },
      player: { abilities: ["zap"], inventory: ["gem"] },
    });
    world.join("rat");
    for (const line of ["zap rat", "attack rat", "give gem to rat"]) assert.ok(ann.command(line).ok, line);
    assert.deepEqual([world.eventsOf("used")[0].target, receivers(world)], ["rat#1", ["rat"]]);
  });

  it("puts an item's id before another's name, in a bag, on the ground and in a shop", () => {
    const { ann } = town({
      items: { relic: { name: "sword", value: 1 }, sword: { name: "blade", value: 1 } },
      host: { shop: { sells: ["relic", "sword"] } },
      player: { inventory: ["relic", "sword"] },
    });
    ann.bag.addCoins("gold", 1);
    const after = (...lines) => lines.every((line) => ann.command(line).ok) && ann.carried().join();
    assert.deepEqual(
      [after("drop sword"), after("drop all", "take sword"), after("take gold", "shop host", "buy sword")],
      ["relic", "sword", "sword,sword"],
    );
  });
});

describe("giving", () => {
  function loaded() {
    const scene = town({ items });
    const bob = visit(scene.world, "bob");
    fill(bob, "anvil", 3);
    for (let count = 0; count < 3; count++) assert.ok(bob.command("give anvil to ann").ok);
    return { ...scene, bob };
  }

  it("only offers what would fill over half of a bag, until it is accepted", () => {
    const { world, ann, bob } = loaded();
    assert.deepEqual([ann.carried().length, bob.carried().length], [1, 2]);
    assert.match(toldTo(world, "ann")[0], /bob offers you the anvil/);
    assert.match(toldTo(world, "bob")[0], /You offer ann the anvil/);
    assert.deepEqual([ann.command("accept").ok, ann.carried().length, bob.carried()], [true, 3, []]);
    assert.equal(ann.command("accept").reason, "not-found");
  });

  for (const [name, spoil, reason] of [
    ["has lapsed", ({ world }) => world.advance(61), "not-found"],
    ["its giver has left", ({ bob }) => bob.leave(), "not-found"],
    ["its giver has dropped", ({ bob }) => bob.command("drop all"), "gone"],
  ]) {
    it(`gives nothing for an offer that ${name}`, () => {
      const scene = loaded();
      spoil(scene);
      assert.deepEqual([scene.ann.command("accept bob").reason, scene.ann.carried().length], [reason, 1]);
    });
  }

  it("leaves the word `accept` to a script that uses it", () => {
    const { ann, said } = town({ host: { actions: [on("action", [{ say: "Done." }], { value: "accept" })] } });
    assert.deepEqual([ann.command("accept").ok, said()], [true, ["Done."]]);
  });

  it("bounds weightless gifts, and the offers that follow them", () => {
    const { world, ann } = town({ items });
    const bob = visit(world, "bob");
    fill(bob, "pebble", 500);
    for (let count = 0; count < 500; count++) bob.command("give pebble to ann");
    assert.deepEqual([ann.carried().length, toldTo(world, "ann").length], [250, 10]);
  });

  it("always reaches a player from an NPC, whatever their load or their name", () => {
    const actions = [on("speech", [{ "interpret command": "give anvil to {player}" }], { value: "now" })];
    const { world } = town({ items, host: { inventory: ["anvil"], actions } });
    const me = visit(world, "me");
    fill(me, "anvil", 3);
    me.command("say now");
    assert.equal(me.carried().length, 4);
  });

  it("cannot fill an NPC's bag, nor push out another's gift", () => {
    const { world, ann } = town({ items });
    const bob = visit(world, "bob");
    fill(ann, "gem", 1);
    ann.command("give gem to host");
    fill(bob, "anvil", 600);
    for (let count = 0; count < 600; count++) bob.command("give anvil to host");
    fill(ann, "anvil", 1);
    const { items: kept } = world.zone().inventories.bagOf(world.npc("host#1"));
    assert.deepEqual([ann.command("give anvil to host").ok, kept.size, [...kept][0].kind], [true, 100, "gem"]);
  });

  for (const line of ["give potion to bob", "drop potion", "drop all"]) {
    it(`finishes with a half-used potion before "${line}"`, () => {
      const actions = [on("item used", [{ "give coins": { gold: 1 } }, { delay: 3 }, { destroy: true }])];
      const { world, ann } = town({ items: { potion: { actions } }, player: { inventory: ["potion"] } });
      const bob = visit(world, "bob");
      for (const each of ["use potion", line]) ann.command(each);
      bob.command("take potion");
      assert.deepEqual([ann.carried(), bob.carried()], [[], ["potion"]]);
    });
  }

  it("sends a player to the dialog of an NPC that would ask for the item", () => {
    const choices = [{ say: "Here.", do: [{ "take item": "gem" }] }];
    const { ann } = town({
      items,
      host: { dialog: "host" },
      dialogs: { host: { nodes: { hello: { say: "Well?", choices } } } },
      player: { inventory: ["gem", "pebble"] },
    });
    assert.equal(ann.command("give gem to host").message, "Talk to host about the gem instead.");
    assert.deepEqual([ann.command("give pebble to host").ok, ann.carried()], [true, ["gem"]]);
  });

  it("parts a player from a bound item only for a quest", () => {
    const { world, ann } = town({
      items: { ...items, crown: { isBound: true, value: 100 } },
      host: { shop: {} },
      quests: { job: { giver: "host", steps: [{ fetch: "crown" }] } },
      player: { inventory: ["crown", "gem"] },
    });
    world.join("bob");
    for (const line of ["drop crown", "drop all", "give crown to bob", "give crown to host", "shop host", "sell crown"])
      ann.command(line);
    assert.deepEqual(ann.carried(), ["crown"]);
    for (const words of ["work", "I will"]) ann.pick(words);
    assert.deepEqual([ann.command("give crown to host").ok, world.eventsOf("completed").length], [true, 1]);
  });

  it("keeps what one player sold for them to buy back, however much another sells", () => {
    const { world, ann } = town({ items, host: { shop: {} }, player: { inventory: ["gem"] } });
    const bob = visit(world, "bob");
    fill(bob, "pebble", 50);
    ann.bag.addCoins("gold", 1);
    for (const line of ["shop host", "sell gem"]) ann.command(line);
    for (const line of ["shop host", ...Array(50).fill("sell pebble")]) assert.ok(bob.command(line).ok);
    assert.ok(ann.command("buy gem").ok);
  });
});
