import assert from "node:assert/strict";
import { defineResponder, loadContent } from "../../server/index.js";
import { stanceOf } from "../../server/protocol/index.js";
import { useServers } from "../support/servers.js";
import { townFolder } from "../support/society.js";

const PLAN = {
  opinion: 3000,
  items: { apple: { value: 20 }, gem: { value: 500 } },
  player: { inventory: ["gem"] },
  factions: { secret: {} },
  host: { shop: { sells: [{ item: "apple", count: 1, restock: 10 }] } },
  quests: { job: { giver: "host", steps: [{ fetch: "apple" }], reward: { coins: { gold: 1 } } } },
};

describe("standings, shops and quests in a room", () => {
  const start = useServers();

  it("mark whom a wait step names, and talking to them does not end it", async () => {
    const quests = { job: { giver: "host", steps: [{ wait: "Guess my name.", to: "host" }] } };
    const ann = await (await start(townFolder({ ...PLAN, quests }))).join("ann");
    for (const line of ["talk host", "choose 1", "choose 1", "bye", "talk host"]) await ann.command(line);
    assert.deepEqual([ann.journal.markers.get("host"), ann.journal.quests.get("job").task], ["step", "Guess my name."]);
  });

  it("are shown to their player and to nobody else", async () => {
    const server = await start(townFolder(PLAN));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    assert.deepEqual(ann.journal.toJSON(), {
      standings: { town: { name: "town", opinion: 3000, band: "friendly" } },
      attitudes: { town: "friendly" },
      quests: {},
      markers: { host: "offer" },
      warrants: {},
      stances: {},
      ownStances: {},
    });
    for (const line of ["talk host", "choose 1", "choose 1", "shop"]) await ann.command(line);
    assert.deepEqual([[...ann.shop.offers.values()], ann.journal.markers.size], [[235], 0]);
    for (const line of ["sell gem", "buy apple"]) await ann.command(line);
    assert.deepEqual(ann.journal.quests.get("job").toJSON(), {
      name: "job",
      task: "Bring apple to host.",
      count: 1,
      needed: 1,
      reward: "1 gold",
    });
    assert.equal(ann.journal.markers.get("host"), "step");
    await server.settle();
    const { shops, journals } = bob.room.state;
    assert.deepEqual(
      [shops.size, [...journals.keys()], bob.events.filter(({ who }) => who === "ann")],
      [0, ["bob"], []],
    );
  });

  it("show who wants a player and who would attack them, until they have paid", async () => {
    const npcs = { guard: { faction: "town", "is guard": true } };
    const plan = { npcs, spawns: [{ npc: "guard", at: [60, 10] }], host: { toughness: 1000, damage: 0.1 } };
    const server = await start(townFolder({ ...plan, rules: { fines: { assault: 0 } } }));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    const shown = ({ journal }) => [journal.warrants.toJSON(), journal.stances.toJSON()];
    for (const line of ["murder host", "goto 59 10"]) {
      await ann.command(line);
      await server.advance(15);
    }
    const remedy = "To settle it, pay a guard nothing or raise your standing to 1500.";
    const warrant = { name: "town", crimes: "attacking host", remedy, payable: true, fine: 0 };
    assert.deepEqual([...shown(ann), ...shown(bob)], [{ town: warrant }, { "host#1": "foe" }, {}, {}]);
    await ann.command("pay");
    assert.deepEqual(shown(ann), [{}, {}]);
  });

  it("tell each player the stance of the NPCs in their view, and list only those that are special to them", async () => {
    const npcs = {
      rat: { toughness: 1000, damage: 0.1 },
      wolf: { "is aggressive": true, "aggro range": 0 },
      hermit: { greeting: "Hm." },
      clerk: { faction: "town" },
    };
    const spawns = [
      ...["rat", "wolf", "hermit"].map((npc, index) => ({ npc, at: [12 + index, 11] })),
      { npc: "clerk", at: [60, 10] },
    ];
    const insult = (amount) => ({ when: "action", value: "insult", do: [{ "change opinion": amount }] });
    const server = await start(townFolder({ npcs, spawns, host: { actions: [insult(-2500)] } }));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    const stances = ({ room, journal }) =>
      Object.fromEntries([...room.state.npcs].map(([id, npc]) => [id, stanceOf(id, npc, journal)]));
    const usual = { "host#1": "friend", "rat#1": "prey", "wolf#1": "foe", "hermit#1": "friend" };
    assert.deepEqual([stances(ann), ann.journal.ownStances.size], [usual, 0]);

    for (const line of ["insult", "attack rat"]) await ann.command(line);
    await server.advance(3);
    assert.equal(ann.journal.attitudes.get("town"), "unfriendly");
    assert.deepEqual([stances(ann), stances(bob)], [{ ...usual, "host#1": "prey", "rat#1": "foe" }, usual]);
    assert.deepEqual(ann.journal.ownStances.toJSON(), { "host#1": "prey", "rat#1": "foe" });

    await ann.command("goto 59 10");
    await server.advance(60);
    assert.deepEqual([ann.journal.ownStances.toJSON(), bob.journal.ownStances.size], [{ "clerk#1": "prey" }, 0]);
  });

  it("show a shop's stock as others buy and as it comes back", async () => {
    const server = await start(townFolder(PLAN));
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    await bob.command("shop host");
    for (const line of ["shop host", "sell gem", "buy apple"]) await ann.command(line);
    await server.settle();
    const shelf = () => [...bob.shop.wares.values()].map(({ name, value, count }) => [name, value, count]);
    assert.deepEqual(shelf(), [
      ["apple", 17, 0],
      ["gem", 425, 1],
    ]);
    assert.equal(bob.shop.wares.get("apple").limited, true);
    await server.advance(12);
    assert.deepEqual(shelf()[0], ["apple", 17, 1]);
    await bob.command("bye");
    assert.equal(bob.shop, undefined);
  });

  it("show that an NPC is thinking, and then its responder's answer", async () => {
    let answer;
    const responders = [
      defineResponder({
        name: "oracle",
        respond: () =>
          new Promise((resolve) => {
            answer = resolve;
          }),
      }),
    ];
    const dir = townFolder({ host: { personality: "seer" }, personalities: { seer: { responder: "oracle" } } });
    const server = await start(loadContent(dir, { responders }));
    const ann = await server.join("ann");
    await ann.command("ask host what now?");
    assert.deepEqual([ann.dialog.listens, ann.dialog.thinking], [true, true]);
    answer("Go north.");
    await server.settle();
    assert.deepEqual([ann.dialog.text, ann.dialog.thinking], ["Go north.", undefined]);
  });
});
