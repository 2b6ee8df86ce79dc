import assert from "node:assert/strict";
import { z } from "zod";
import { defineContent, loadContent } from "../../server/index.js";
import { loadWith } from "../../server/loading/load-content.js";
import { Reader } from "../../server/loading/reader.js";
import { FeatureSet } from "../../server/sim/core/feature-set.js";
import { FEATURES } from "../../server/sim/features/index.js";
import { testWorld } from "../../server/testing/index.js";
import { useServers } from "../support/servers.js";
import { townFolder } from "../support/society.js";

const loadWithout = (name, dir) =>
  loadWith(Reader, dir, {}, new FeatureSet(FEATURES.filter((feature) => feature.name !== name)));

const TOWN = {
  npcs: { villager: { greeting: "Good day." }, rat: { type: "villager", toughness: 1 } },
  host: { type: "villager" },
  spawns: [{ npc: "rat", at: [12, 10] }],
  quests: { job: { giver: "host", steps: [{ kill: "rat" }], reward: { coins: { gold: 1 } } } },
};

const LEFT_OUT = {
  crime: {
    commands: ["steal host", "wanted"],
    uses: [[{ rules: { fines: false } }, /world\.\w+:\d+:\d+: unknown key "fines"/]],
  },
  shops: {
    commands: ["shop host", "buy apple"],
    uses: [
      [{ host: { shop: {} } }, /host\.\w+:\d+:\d+: unknown key "shop"/],
      [{ host: { actions: [{ when: "spawned", do: [{ "open shop": true }] }] } }, /unknown key "open shop"/],
    ],
  },
  chat: {
    commands: [],
    uses: [
      [{ personalities: { seer: { fallback: "Eh?" } } }, /seer\.\w+:\d+:\d+: unknown key "fallback"/],
      [{ files: { "personalities/seer.aiml": "<aiml/>" } }, /seer\.aiml:1:1: this file needs the feature "chat"/],
    ],
  },
};

const TAKE_THE_JOB = ["talk host", "choose 1", "choose 1", "bye", "say hello", "attack rat"];

describe("a world without", () => {
  const start = useServers();

  for (const [name, { commands, uses }] of Object.entries(LEFT_OUT)) {
    it(`${name} can be played, and has none of its commands`, () => {
      const world = testWorld(loadWithout(name, townFolder(TOWN)));
      const ann = world.join("ann");
      for (const line of TAKE_THE_JOB) assert.ok(ann.command(line).ok, line);
      world.advance(30);
      assert.equal(world.eventsOf("completed").length, 1);
      for (const line of commands) assert.equal(ann.command(line).reason, "unknown-command");
    });

    it(`${name} can be played in a room`, async () => {
      const server = await start(loadWithout(name, townFolder(TOWN)));
      const ann = await server.join("ann");
      for (const line of TAKE_THE_JOB) assert.ok((await ann.command(line)).ok, line);
      await server.advance(30);
      assert.equal(ann.events.filter(({ type }) => type === "completed").length, 1);
      for (const line of commands) assert.equal((await ann.command(line)).reason, "unknown-command");
    });

    it(`${name} refuses content that uses it`, () => {
      for (const [plan, message] of uses) assert.throws(() => loadWithout(name, townFolder(plan)), message);
    });
  }

  it("any other feature that nothing needs can be played", () => {
    const needed = new Set(FEATURES.flatMap(({ needs }) => needs));
    for (const { name } of FEATURES.filter(({ name, isRequired }) => !isRequired && !needed.has(name))) {
      const world = testWorld(loadWithout(name, townFolder(TOWN)));
      const ann = world.join("ann");
      for (const line of TAKE_THE_JOB) ann.command(line);
      world.advance(30);
      assert.equal(world.eventsOf("completed").length, 1, name);
    }
  });

  it("a feature that another needs is refused", () => {
    assert.throws(() => loadWithout("smallTalk", townFolder()), /"crime" needs "smallTalk"/);
  });
});

describe("a game's own feature", () => {
  const thirst = {
    name: "thirst",
    needs: [],
    keys: { npc: { favouriteDrink: z.string().optional() } },
    check({ npcFiles, content, report, suggest }) {
      for (const { value, at } of npcFiles.values()) {
        const drink = value.favouriteDrink;
        if (drink && !content.items.has(drink))
          report(at(["favouriteDrink"]), `nobody brews "${drink}". ${suggest(drink, content.items.keys())}`);
      }
    },
    install: () => ({}),
  };
  const tavern = (drink) => townFolder({ items: { cider: {} }, host: { "favourite drink": drink } });

  it("adds its keys to that load alone", () => {
    assert.equal(loadContent(tavern("cider"), { features: [thirst] }).npcs.get("host").favouriteDrink, "cider");
    assert.throws(() => loadContent(tavern("cider")), /unknown key "favourite drink"/);
  });

  it("reports mistakes at their keys, in files and in code", () => {
    assert.throws(
      () => loadContent(tavern("cidre"), { features: [thirst] }),
      /host\.\w+:\d+:\d+: nobody brews "cidre". Did you mean "cider"\?/,
    );
    const npcs = { host: { name: "host", favouriteDrink: "ale" } };
    assert.throws(() => defineContent({ grid: ["..."], features: [thirst], npcs }), /nobody brews "ale"/);
  });

  it("cannot take a key that exists, or have one that every file must set", () => {
    const withKeys = (npc) => () => loadContent(townFolder(), { features: [{ ...thirst, keys: { npc } }] });
    assert.throws(withKeys({ name: z.string().optional() }), /The npc key "name" is defined twice/);
    assert.throws(withKeys({ drink: z.string() }), /The npc key "drink" must be optional, or have a default/);
  });
});
