import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { wealthOf } from "../../server/sim/features/items/bag.js";
import { townTwins } from "../support/restarts.js";
import { on } from "../support/scripted.js";
import { town } from "../support/society.js";

const rewrite = (dir, name, value) => writeFileSync(`${dir}/${name}.lpml`, JSON.stringify(value));
const partings = (world) => world.eventsOf("parted").map(({ reason }) => reason);

const SALE = {
  nodes: {
    a: { say: "A", choices: [{ say: "pay", do: [{ "take coins": { copper: 30 } }], next: "b" }, { say: "off" }] },
    b: { say: "B", choices: [{ say: "gem", do: [{ "give object": "gem" }], next: "a" }, { say: "off" }] },
  },
};
const SELLER = { host: { dialog: "sale" }, dialogs: { sale: SALE }, items: { gem: {} } };
const ERRAND = { giver: "host", steps: [{ talk: "host" }, { kill: "host" }], reward: { items: ["gem"] } };

describe("a dialog in a zone that is saved and restored", () => {
  it("goes on through nodes, topics and a shop, and falls silent on time", () => {
    const twins = townTwins({
      ...SELLER,
      host: { dialog: "sale", topics: { "Who?": "Me." }, shop: { sells: [{ item: "gem", price: 1 }] } },
      rules: { "dialog silence": 3 },
    });
    twins.both((world) => world.ann.bag.addCoins("copper", 100));
    twins.play("talk host", "pick Who?", "pick pay", "pick gem", "pick wares", "choose 1 1", "pick pay");
    twins.run(4, 0.7);
    const { ann } = twins.restarted;
    assert.deepEqual([ann.carried(), wealthOf(ann.bag, ann.zone.rules.coinValues)], [["gem"], 70]);
    assert.deepEqual(partings(twins.restarted), ["silence"]);
  });

  it("keeps a greeting's choices", () => {
    const twins = townTwins({ host: { greeting: "Hello.", topics: { "Who?": "Me." } } });
    twins.play("talk host", "pick Who?", "pick Who?", "pick Goodbye");
    assert.deepEqual(partings(twins.restarted), ["goodbye"]);
  });

  for (const [edit, reason, change] of [
    ["its node", "reload", (dir) => rewrite(dir, "dialogs/sale", { nodes: { z: { say: "Z" } } })],
    ["its NPC's tree", "reload", (dir) => rewrite(dir, "npcs/host", { name: "host", greeting: "Hello." })],
    [
      "the player's welcome",
      "anger",
      (dir) => rewrite(dir, "npcs/host", { name: "host", dialog: "sale", faction: "cool" }),
    ],
  ]) {
    it(`closes, and gives back the deposit, if an edit has taken away ${edit}`, () => {
      const { dir, world, ann } = town({ ...SELLER, factions: { cool: { "default opinion": -500 } } });
      ann.bag.addCoins("copper", 100);
      ann.command("talk host");
      ann.pick("pay");
      change(dir);
      world.restart();
      assert.deepEqual([partings(world), ann.page(), world.npc("host#1").holds], [[reason], undefined, []]);
      assert.equal(world.eventsOf("gained", "ann").length, 1);
    });
  }

  it("stays open through an edit of something else", () => {
    const { dir, world, ann } = town(SELLER);
    ann.command("talk host");
    rewrite(dir, "items/gem", { name: "ruby" });
    world.restart();
    assert.deepEqual(ann.pick("off"), { ok: true });
  });
});

describe("a quest in a zone that is saved and restored", () => {
  const GIVER = { items: { gem: {} }, quests: { errand: ERRAND } };

  it("is offered, accepted and advanced", () => {
    const twins = townTwins(GIVER);
    twins.play("talk host", "pick work", "pick Not now", "pick work", "pick I will", "pick One more");
    assert.equal(twins.restarted.eventsOf("progressed").at(-1).step, 2);
  });

  it("has its escort arrive, and passes one that dawdles to the next in the queue", () => {
    const twins = townTwins({
      places: { far: [20, 9, 3, 3] },
      quests: { walk: { giver: "host", steps: [{ escort: "host", to: "far" }] } },
    });
    twins.join("bob");
    const asking = ["talk host", "pick work", "pick I will"];
    twins.play(...asking, "bye", ...asking.map((line) => `bob: ${line}`), "bob: bye");
    twins.play("talk host", "pick Follow", "bob: talk host", "bob: bye");
    twins.run(12, 1.1);
    twins.play("bob: goto 21 10");
    twins.run(12, 0.6);
    assert.deepEqual(
      twins.restarted.eventsOf("completed").map(({ who }) => who),
      ["bob"],
    );
  });

  it("follows an edit of its steps", () => {
    const { dir, world, ann } = town(GIVER);
    ann.command("talk host");
    for (const words of ["work", "I will", "One more"]) ann.pick(words);
    rewrite(dir, "quests/errand", { name: "errand", ...ERRAND, steps: [{ talk: "host" }] });
    world.restart();
    world.restart();
    assert.deepEqual([world.eventsOf("completed").length, ann.carried()], [1, ["gem"]]);
  });

  it("is no longer on offer once its file has gone", () => {
    const { dir, world, ann } = town(GIVER);
    ann.command("talk host");
    ann.pick("work");
    rmSync(`${dir}/quests/errand.lpml`);
    world.restart();
    assert.equal(ann.command("choose 1").reason, "no-dialog");
  });
});

describe("an NPC in a zone that is saved and restored", () => {
  it("seeks players in turn, and cuts short a talk that keeps it from them", () => {
    const twins = townTwins({
      host: { greeting: "Hello.", actions: [on("speech", [{ seek: true }], { value: "come" })] },
      rules: { "busy after": 2 },
    });
    twins.join("bob", { at: [16, 10] });
    twins.join("cy", { at: [10, 16] });
    twins.play("talk host", "bob: say come", "cy: say come");
    twins.run(12, 0.4);
    assert.ok(partings(twins.restarted).includes("busy"));
    assert.deepEqual(
      twins.restarted.eventsOf("talked").map(({ who }) => who),
      ["ann", "bob", "cy"],
    );
  });

  const NEIGHBOURS = {
    npcs: { aunt: { "small talk": [["Tea?", "Please."]] } },
    spawns: [{ npc: "aunt", at: [9, 10] }],
    rules: { "small talk every": 5 },
  };
  const lines = (world) => world.eventsOf("said").map(({ text }) => text);

  it("makes small talk", () => {
    const twins = townTwins(NEIGHBOURS);
    twins.run(20, 0.9);
    assert.deepEqual(lines(twins.restarted).slice(0, 3), ["Tea?", "Please.", "Tea?"]);
  });

  it("takes up small talk that an edit has given it", () => {
    const { dir, world } = town({ ...NEIGHBOURS, npcs: { aunt: { faction: "town" } } });
    rewrite(dir, "npcs/aunt", { name: "aunt", "small talk": [["Rain."]] });
    world.restart();
    world.advance(8);
    assert.equal(lines(world)[0], "Rain.");
  });
});

describe("a chat in a zone that is saved and restored", () => {
  const category = (pattern, template) =>
    `<category><pattern>${pattern}</pattern><template>${template}</template></category>`;
  const LESSON = `<learn>${category("<eval><star/></eval>", "I know it.")}</learn>Noted.`;

  it("remembers what it was taught", () => {
    const twins = townTwins({
      host: { personality: "pupil" },
      personalities: { pupil: {} },
      files: { "personalities/pupil/main.aiml": `<aiml>${category("LEARN *", LESSON)}</aiml>` },
    });
    twins.play("talk host", "say learn moss", "say moss");
    assert.equal(twins.restarted.ann.page().text, "I know it.");
  });

  function consulting() {
    const calls = [];
    const respond = (question) => new Promise((answer) => calls.push({ question, answer }));
    const made = town({
      host: { personality: "oracle" },
      personalities: { oracle: { responder: "oracle", fallback: "Hm." } },
      responders: [{ name: "oracle", respond }],
    });
    made.ann.command("talk host");
    return { ...made, calls, settled: () => new Promise(setImmediate) };
  }

  it("asks its responder again what was unanswered, with the exchanges before it", async () => {
    const { world, ann, calls, settled } = consulting();
    ann.command("say one");
    await settled();
    calls[0].answer("First.");
    await settled();
    ann.command("say two");
    world.restart();
    await settled();
    assert.deepEqual(calls[2].question, calls[1].question);
    calls[2].answer("Second.");
    await settled();
    assert.equal(ann.page().text, "Second.");
    ann.command("say three");
    await settled();
    assert.deepEqual(
      calls[3].question.history.map(({ answer }) => answer),
      ["First.", "Second."],
    );
  });

  it("gives its responder no longer", () => {
    const { world, ann } = consulting();
    ann.command("say one");
    world.advance(9);
    world.restart();
    assert.equal(ann.command("say two").reason, "busy");
    world.advance(1);
    assert.equal(ann.page().text, "Hm.");
  });

  it("does not pay again for an answer that nobody would hear", async () => {
    const { world, ann, calls, settled } = consulting();
    ann.command("say one");
    ann.command("bye");
    world.restart();
    await settled();
    assert.equal(calls.length, 1);
  });
});
