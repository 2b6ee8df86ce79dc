import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { setImmediate as responderDone } from "node:timers/promises";
import { defineResponder, loadContent } from "../../server/index.js";
import { town, townFolder, visit } from "../support/society.js";
import { problemsOf } from "../support/worlds.js";

const aiml = (categories) =>
  `<aiml>\n${Object.entries(categories)
    .map(([pattern, template]) => `<category><pattern>${pattern}</pattern><template>${template}</template></category>`)
    .join("\n")}</aiml>`;
const plan = (categories, rest) => ({
  host: { personality: "grump" },
  ...rest,
  files: { "personalities/grump.aiml": aiml(categories), ...rest?.files },
});
const ask = (player, text, npc = "host") => {
  player.command(`ask ${npc} ${text}`);
  return player.page().text;
};

describe("an NPC with AIML", () => {
  it("answers what is said in its dialog, and otherwise gives its fallback line", () => {
    const { ann, said } = town(
      plan(
        { HELLO: 'I am <bot name="name"/>, <bot name="age"/>.' },
        { personalities: { grump: { fallback: "Eh?", properties: { age: "old" } } } },
      ),
    );
    for (const line of ["say hello", "talk host", "say Hello!", "say what"]) ann.command(line);
    assert.deepEqual(said(), ["Yes?", "I am host, old.", "Eh?"]);
  });

  it("keeps each player's variables apart, and shares one brain with others", () => {
    const categories = { "I AM *": '<set name="name"><star/></set>', "WHO AM I": 'You: <get name="name"/>' };
    const { world, ann } = town(
      plan(categories, { npcs: { twin: { personality: "grump" } }, spawns: [{ npc: "twin", at: [12, 10] }] }),
    );
    const bob = visit(world, "bob");
    ask(ann, "I am {player.x}");
    ask(bob, "I am Bo");
    assert.equal(ask(bob, "who am I"), "You: Bo");
    assert.match(ask(ann, "who am I"), /player/);
    assert.doesNotMatch(ask(ann, "who am I", "twin"), /player/);
  });

  it("reads the game and acts on it, so the right question starts a quest", () => {
    const categories = {
      "# WORK #": `<condition><li if="quest: 'job'">Get on with it.</li><li>Fine.<do>start quest: "job"</do></li></condition>`,
      MOOD: '<get name="game.band"/> at <get name="game.time"/>',
    };
    const { world, ann } = town(plan(categories, { quests: { job: { steps: [{ wait: "Wait." }] } } }));
    assert.deepEqual(
      ["any work?", "work", "mood"].map((text) => ask(ann, text)),
      ["Fine.", "Get on with it.", "cordial at 08:00"],
    );
    assert.equal(world.eventsOf("accepted").length, 1);
  });

  it("Chat that loops: gives its fallback line at once, tells the author which categories, and the zone goes on", () => {
    const { world, ann } = town(plan({ "PING *": "<srai>pong <star/></srai>", "PONG *": "<srai>ping <star/></srai>" }));
    assert.equal(ask(ann, "ping me"), "I do not follow you.");
    assert.match(world.eventsOf("failed")[0].message, /"PING \*".*"PONG \*"/i);
    const { x } = ann.creature;
    ann.command(`goto ${x + 3} 10`);
    world.advance(2);
    assert.equal(ann.creature.x, x + 3);
  });

  it("can be a folder, with sets that lie loose beside it", () => {
    const files = {
      "personalities/grump/sub/a.aiml": aiml({ "<set>drink</set>": "Cheers." }),
      "personalities/drink.set": '[["ale"]]',
    };
    assert.equal(ask(town({ host: { personality: "grump" }, files }).ann, "ale"), "Cheers.");
  });

  it("takes a saved file at once, and is not loaded again for another file", () => {
    const { dir, world, ann } = town(plan({ HI: "One." }));
    const content = loadContent(dir);
    assert.equal(
      content.reload([`${dir}/world.lpml`]).personalities.get("grump").brain,
      content.personalities.get("grump").brain,
    );
    ask(ann, "hi");
    writeFileSync(`${dir}/personalities/grump.aiml`, aiml({ HI: "Two." }));
    world.reload([`${dir}/personalities/grump.aiml`]);
    assert.equal(ask(ann, "hi"), "Two.");
  });

  it("has its actions and its unsafe tags checked", () => {
    assert.match(
      problemsOf(townFolder(plan({ A: '<do>start quest: "nope"</do>' })))[0],
      /^personalities\/grump.aiml:2:\d+: there is no quest "nope"/,
    );
    assert.match(loadContent(townFolder(plan({ A: "<system>ls</system>" }))).warnings[0].message, /system/);
  });
});

describe("a game's own responder", () => {
  function oracle(respond, rest) {
    const responders = [defineResponder({ name: "oracle", respond })];
    return town({
      responders,
      host: { personality: "grump" },
      personalities: { grump: { responder: "oracle", fallback: "Hm.", "time limit": 3 } },
      ...rest,
    });
  }

  it("is given the question and its history, and its answer is said as plain text", async () => {
    const { ann } = oracle(
      async ({ text, player, history }) => `{player}\n${text}/${player.band}/${history.length}\u001b`,
    );
    for (const text of ["one", "two"]) {
      ask(ann, text);
      await responderDone();
    }
    assert.equal(ann.page().text, "{player} two/cordial/1");
  });

  it("is asked only what the AIML cannot answer", async () => {
    const { ann, said } = oracle(() => "Mine.", { files: { "personalities/grump.aiml": aiml({ HI: "Known." }) } });
    ask(ann, "hi");
    ask(ann, "why");
    await responderDone();
    assert.deepEqual(said().slice(1), ["Known.", "Mine."]);
  });

  it("is called off at the time limit, and a late answer is dropped", async () => {
    const calls = [];
    const { world, ann, said } = oracle((_, signal) => new Promise((resolve) => calls.push({ resolve, signal })));
    ask(ann, "one");
    ann.command("bye");
    assert.equal(ann.command("ask host two").reason, "busy");
    world.advance(3);
    ask(ann, "three");
    await responderDone();
    world.advance(3);
    await responderDone();
    for (const { resolve } of calls) resolve("Late.");
    await responderDone();
    assert.deepEqual(
      [said(), calls.map(({ signal }) => signal.aborted)],
      [
        ["Yes?", "Yes?", "Hm."],
        [true, true],
      ],
    );
  });

  it("may throw, and the NPC says its fallback line", async () => {
    const { world, ann } = oracle(() => {
      throw new Error("out of credit");
    });
    ask(ann, "one");
    await responderDone();
    assert.deepEqual([ann.page().text, world.eventsOf("failed")[0].message], ["Hm.", "out of credit"]);
  });

  it("must exist", () => {
    assert.match(
      problemsOf(townFolder({ personalities: { grump: { responder: "oracle" } } }))[0],
      /no responder "oracle"/,
    );
  });
});
