import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { visit } from "../support/society.js";
import { DEMO } from "../support/worlds.js";

const DAY = 1440;

describe("everything in the demo", function () {
  this.timeout(120_000);
  const content = loadContent(DEMO);

  function wakeAll() {
    const world = testWorld(content);
    for (const zone of content.zones.keys()) world.watch(zone);
    return world;
  }

  /** Where it lives, or else made for the occasion: a type, or one that only a script creates. */
  function meet(world, kind) {
    for (const zone of content.zones.keys()) {
      const npc = [...world.zone(zone).population.npcs.values()].find((each) => each.kind === kind);
      if (npc) return { zone, npc };
    }
    const { spawner, space } = world.zone("crypt");
    return { zone: "crypt", npc: spawner.summon(kind, space.terrain.spotAt(17, 16), DAY) };
  }

  for (const kind of content.npcs.keys()) {
    it(`${kind} appears, fights and dies`, () => {
      const world = wakeAll();
      const { zone, npc } = meet(world, kind);
      const ann = visit(world, "ann", { zone, at: [npc.x, npc.y] });
      const fight = (damage) => {
        world.actor("ann", zone).set({ damage, toughness: 1000, level: 30 });
        if (!ann.command(`attack ${npc.id}`).ok) ann.command(`murder ${npc.id}`);
      };
      ann.command("remove short sword");
      ann.command(`talk ${npc.id}`);
      world.advance(2);
      fight(0.01);
      world.advance(20);
      assert.ok(world.eventsOf("engaged").some(({ who, target }) => [who, target].includes(npc.id)));
      for (let tries = 0; !npc.dead; tries++) {
        assert.ok(tries < 60, "It is still alive.");
        fight(10_000);
        world.advance(1);
      }
      world.advance(10);
      assert.equal(world.eventsOf("died", npc.id)[0].by, "ann");
      assert.deepEqual(world.eventsOf("failed"), []);
    });
  }

  it("has forty people, who keep to their routines for a week and come to no harm", () => {
    const world = wakeAll();
    world.advance(7 * DAY);
    const people = [...content.npcs].filter(([, { routine }]) => routine);
    assert.ok(people.length >= 40, `${people.length} people`);
    for (const [kind, { routine }] of people) {
      const begun = new Set(world.eventsOf("began", `${kind}#1`).map(({ activity }) => activity));
      const missed = routine.filter((entry) => entry.at && entry.do !== "work" && !begun.has(entry.do));
      assert.deepEqual(missed, [], kind);
      assert.deepEqual(world.eventsOf("died", `${kind}#1`), []);
    }
    assert.deepEqual(world.eventsOf("failed"), []);
  });

  it("has no file that nothing names, but for people and quests, which need no naming", () => {
    const files = readdirSync(DEMO, { recursive: true }).filter((file) => /^\w.*\./.test(file));
    const texts = files.filter((file) => !file.endsWith(".png")).map((file) => readFileSync(`${DEMO}/${file}`, "utf8"));
    const isNamed = (id) => texts.some((text) => text.includes(`"${id}"`) || text.includes(` ${id}: `));
    const unused = files.filter((file) => {
      const { dir, name } = path.parse(file);
      const needsNaming = /^\w+$/.test(dir) && !["quests", "tilesets"].includes(dir);
      return needsNaming && !isNamed(name) && !(dir === "npcs" && content.npcs.get(name).routine);
    });
    assert.deepEqual(unused, []);
  });
});

describe("the demo's troll", () => {
  const content = loadContent(DEMO);

  function chat() {
    const world = testWorld(content);
    const ann = visit(world, "ann", { zone: "town", at: [35, 23] });
    return (line) => {
      assert.ok(ann.command(`ask grumble ${line}`).ok);
      return ann.page().text;
    };
  }

  for (const [answer, ...lines] of [
    [/saw plenty/, "what did you see?", "BELL", "who stole the bell", "did u see anything", "why is the bell gone"],
    [/saw plenty/, "hi, do you know about the missing bell?", "can you help me find the thief", "what happened"],
    [/Tooth hurts/, "why so grumpy", "whats wrong", "what's the matter?", "got a quest?", "can I help"],
    [/What is it called/, "hi", "Hello there!", "what's your name?"],
    [/^Bad/, "how are you?", "how's it going", "are you ok"],
    [/smug/, "tell me about othertown", "where is Othertown?", "do you like othertown"],
    [/patterns/, "are you an AI?", "are you a bot"],
    [/Label says ann/, "who am I"],
    [/Alfred/, "what should I do?", "I'm lost"],
  ]) {
    it(`answers "${lines[0]}" and its like`, () => {
      for (const line of lines) assert.match(chat()(line), answer, line);
    });
  }

  it("keeps a name, and the thread of a riddle", () => {
    const ask = chat();
    ask("hello");
    ask("Bertha");
    assert.match(ask("what is my name?"), /^Bertha/);
    ask("tell me a riddle");
    assert.match(ask("a fish"), /always a bridge/);
    ask("another riddle");
    assert.match(ask("is it a bridge?"), /^Yes/);
  });
});
