import assert from "node:assert/strict";
import { hostRoom, keys, ownInventory, plan, useRooms } from "./support.js";

const items = { tail: { name: "tail", value: 10 }, potion: { name: "potion", mass: 1e6 }, letter: { name: "letter" } };
const RAT = { at: [6, 6], loot: ["tail"], coins: { silver: [2, 100] } };

describe("dialogs and goods in a game's own room", () => {
  const start = useRooms();

  /** Talks to an NPC, and gives a function that picks the choice with some words. */
  function talk(game, { client }, npc) {
    const dialogs = game.heard("dialog");
    assert.deepEqual(game.npcs.talk(client, npc), { ok: true });
    const choices = () => dialogs.at(-1).dialog.choices;
    const pick = (words) => game.npcs.choose(client, choices().findIndex((text) => text.includes(words)) + 1);
    return { choices, pick };
  }

  it("opens, answers and closes a dialog by the game's own messages", async () => {
    const nodes = { one: { say: "Well?", choices: [{ say: "Go on.", next: "two" }] }, two: { say: "That is all." } };
    const game = await start(
      hostRoom(plan({ cook: { at: [6, 5], dialog: "chat" } }, { dialogs: { chat: { nodes } } })),
    );
    const { room, npcs } = game;
    room.onMessage("hi", (client, npc) => npcs.talk(client, npc));
    room.onMessage("pick", (client, [number, turn]) => npcs.choose(client, number, turn));
    room.onMessage("bye", (client) => npcs.closeDialog(client));
    npcs.on("dialog", ({ client, dialog }) => client.send("line", dialog));
    const { sdk, player } = await game.enter();

    await sdk.request("hi", "cook#1");
    assert.equal((await sdk.request("pick", [1, 1])).ok, true);
    assert.equal((await sdk.request("pick", [1, 1])).reason, "stale-choice");
    await sdk.request("bye");
    await sdk.request("hi", "cook");
    player.x = 15;
    await game.settle();
    const first = { npc: "cook#1", name: "cook", text: "Well?", choices: ["Go on."], turn: 1 };
    assert.deepEqual(
      sdk.messages.map(({ message }) => message),
      [first, { ...first, text: "That is all.", choices: [], turn: 2 }, null, { ...first, turn: 3 }, null],
    );
    assert.equal((await sdk.request("hi", "cook")).reason, "too-far");
  });

  it("says what the game's responder answers", async () => {
    const responders = [{ name: "echo", respond: async ({ text }) => `${text}, you say?` }];
    const personalities = { parrot: { responder: "echo" } };
    const game = await start(
      hostRoom(plan({ polly: { at: [6, 5], personality: "parrot" } }, { responders, personalities })),
    );
    const dialogs = game.heard("dialog");
    game.npcs.command((await game.enter()).client, "ask polly Crackers");
    await game.settle();
    assert.equal(dialogs.at(-1).dialog.text, "Crackers, you say?");
  });

  for (const [loot, inBag, onBody] of [
    [undefined, { tail: 1, coins: 20 }, 0],
    ["body", {}, 1],
    ["game", {}, 0],
  ]) {
    it(`tells of loot, and sends it where it is wanted: ${loot ?? "by default to the killer"}`, async () => {
      const game = await start(hostRoom(plan({ rat: RAT }, { items }), ownInventory, { loot }));
      const drops = game.heard("loot");
      const { client, player, world } = await game.enter();
      game.npcs.kill("rat#1", { by: client });
      await game.settle();
      const [{ npc, ...drop }, ...others] = drops;
      assert.deepEqual([drop, others], [{ client, items: [{ item: "tail", name: "tail", value: 10 }], coins: 20 }, []]);
      assert.deepEqual([npc.x, npc.y, player.bag, world.loot.get("body:rat#1").items.size], [6, 6, inBag, onBody]);
      game.npcs.command(client, "take");
      assert.deepEqual(player.bag, loot === "game" ? {} : { tail: 1, coins: 20 });
    });
  }

  it("keeps loot in Populace's bag for a game that has none", async () => {
    const game = await start(hostRoom(plan({ rat: RAT }, { items })));
    const { id, client, world } = await game.enter();
    game.npcs.kill("rat#1", { by: client });
    await game.settle();
    assert.deepEqual(keys(world.bags.get(id).items), []);
    game.npcs.command(client, "take");
    await game.settle();
    assert.deepEqual([world.bags.get(id).items.size, world.bags.get(id).coins.toJSON()], [1, { silver: 2 }]);
  });

  it("asks the game what a player has at the moment of choosing", async () => {
    const swap = { say: "Here.", if: { hasItem: "tail" }, do: [{ takeItem: "tail" }, { giveObject: "potion" }] };
    const dialogs = { swap: { nodes: { ask: { say: "A tail?", choices: [swap, { say: "No." }] } } } };
    const game = await start(
      hostRoom(plan({ cook: { at: [6, 5], dialog: "swap" } }, { items, dialogs }), ownInventory),
    );
    const ann = await game.enter({ bag: { laser: 1 } });
    assert.deepEqual(talk(game, ann, "cook").choices(), ["No."]);
    ann.player.bag.tail = 5000;
    const { pick } = talk(game, ann, "cook");
    ann.player.bag.tail = 0;
    assert.equal(pick("Here").reason, "stale-choice");
    ann.player.bag.tail = 5000;
    assert.equal(pick("Here").ok, true);
    assert.deepEqual(ann.player.bag, { laser: 1, tail: 4999, potion: 1 });
  });

  it("trades with the game's goods and money, which listeners find already changed", async () => {
    const shop = { sells: [{ item: "potion", price: 25 }], buys: true };
    const game = await start(hostRoom(plan({ pedlar: { at: [6, 5], shop } }, { items }), ownInventory));
    const ann = await game.enter({ bag: { coins: 30, tail: 1 } });
    const seen = [];
    game.npcs.on("bought", ({ price }) => seen.push([price, { ...ann.player.bag }]));
    const sales = game.heard("sold");
    const run = (line) => game.npcs.command(ann.client, line);
    assert.deepEqual([run("shop pedlar").ok, run("buy potion").ok, run("buy potion").reason], [true, true, "too-poor"]);
    assert.deepEqual(seen, [[25, { coins: 5, tail: 1, potion: 1 }]]);
    assert.deepEqual([run("sell tail").ok, run("sell tail").ok], [true, false]);
    assert.deepEqual(ann.player.bag, { coins: 5 + sales[0].price, potion: 1 });
  });

  it("runs a quest on the game's kills and goods, and hands over its parcel and its reward", async () => {
    const steps = [{ kill: "rat" }, { fetch: "tail", count: 2 }, { deliver: "letter", to: "clerk" }];
    const quests = { job: { name: "job", giver: "cook", steps, reward: { items: ["potion"], coins: { gold: 1 } } } };
    const npcs = { cook: { at: [6, 5] }, clerk: { at: [4, 5] }, rat: RAT };
    const game = await start(hostRoom(plan(npcs, { items, quests }), ownInventory));
    const completed = game.heard("completed");
    const ann = await game.enter({ bag: { tail: 2 } });
    const { pick } = talk(game, ann, "cook");
    assert.deepEqual([pick("(job)").ok, pick("I will").ok], [true, true]);
    game.npcs.kill("rat#1", { by: ann.client });
    for (const _ of [1, 2]) game.npcs.command(ann.client, "give tail to cook");
    await game.advance(1);
    assert.deepEqual(ann.player.bag, { tail: 1, coins: 20, letter: 1 });
    game.npcs.command(ann.client, "give letter to clerk");
    assert.deepEqual([completed.length, ann.player.bag], [1, { tail: 1, coins: 120, potion: 1 }]);
  });

  it("hands over a gift that a script makes by itself, and takes one that a player makes", async () => {
    const actions = [{ when: "receive item", do: [{ delay: 5 }, { giveCoins: { copper: 3 } }] }];
    const game = await start(hostRoom(plan({ cook: { at: [6, 5], actions } }, { items }), ownInventory));
    const ann = await game.enter({ bag: { tail: 1 } });
    game.npcs.command(ann.client, "give tail to cook");
    assert.deepEqual(ann.player.bag, {});
    ann.player.bag.coins = 100;
    await game.advance(6);
    assert.deepEqual(ann.player.bag, { coins: 103 });
  });
});
