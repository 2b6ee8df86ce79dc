import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { testWorld } from "../../server/testing/index.js";
import { demoContent as content } from "../support/demo.js";
import { visit } from "../support/society.js";
import { DEMO } from "../support/worlds.js";

const DAY = 1440;

describe("everything in the demo", () => {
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
      // Its death may cut a script short.
      assert.deepEqual(
        world.eventsOf("failed").filter(({ interrupted }) => !interrupted),
        [],
      );
    });
  }

  it("has forty people, who keep to their routines for a week and come to no harm @slow", () => {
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

describe("the demo's sideshows", () => {
  function arrive(zone, at) {
    const world = testWorld(content);
    const ann = visit(world, "ann", { zone, at });
    const run = (line, seconds = 5) => {
      assert.deepEqual(ann.command(line), { ok: true }, line);
      world.advance(seconds);
      assert.deepEqual(world.eventsOf("failed"), []);
    };
    return { world, ann, run };
  }

  it("the usher stops whoever has no ticket, and has a shop for those who ask", () => {
    const { ann, run } = arrive("crypt", [17, 36]);
    run("goto stalls");
    assert.equal(ann.creature.y, 30);
    run("talk usher");
    assert.ok(!ann.choices().some((say) => say.includes("wares")));
    ann.pick("refreshments");
    assert.match(ann.command("buy tonic").message, /afford|cost/);
  });

  it("a password opens the dressing room, whose tonics are given once and heal", () => {
    const { world, ann, run } = arrive("crypt", [17, 36]);
    for (const _ of ["first", "second"]) {
      run("say Break a leg!", 1);
      assert.ok(ann.creature.x < 8);
      run("pull lever", 1);
      assert.ok(ann.creature.x > 10);
    }
    ann.creature.health.set(10, world.now * 1000);
    run("use tonic", 0.1);
    assert.ok(world.actor("ann", "crypt").vitals.hp >= 55);
    assert.equal(ann.carried().filter((kind) => kind === "tonic").length, 1);
  });

  it("the theatre has a trapdoor, and a ghost who takes a bow", () => {
    const { world, ann, run } = arrive("theatre", [19, 5]);
    run("step north", 90);
    assert.ok(ann.creature.x > 24);
    assert.ok(world.eventsOf("emoted", "grey_lady#1").some(({ text }) => text.endsWith("bows.")));
    assert.equal(world.eventsOf("teleported", "grey_lady#1").length, 1);
  });

  it("an apple can be shaken out of the orchard", () => {
    const { ann, run } = arrive("town", [38, 36]);
    run("shake tree");
    run("take");
    assert.ok(ann.carried().includes("apple"));
  });
});

describe("the demo's troll", () => {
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
    [/Label says ann/, "who am I", "whats my name"],
    [/Nell/, "where can i find apples", "lol where is the shop"],
    [/DONG/, "did you take it", "was it you?"],
    [/Alfred/, "what should I do?", "I'm lost"],
  ]) {
    it(`answers "${lines[0]}" and its like`, () => {
      for (const line of lines) assert.match(chat()(line), answer, line);
    });
  }

  it("stops fishing for sympathy once he has had it", () => {
    const ask = chat();
    assert.match(ask("xyzzy"), /not asked why/);
    ask("why?");
    for (const line of ["xyzzy", "how are you"]) assert.doesNotMatch(ask(line), /why/);
  });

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
