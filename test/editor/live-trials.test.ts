import assert from "node:assert/strict";
import { loadContent } from "../../server/index.js";
import { useServers } from "../support/servers.js";
import { assertRate, SURE_HITS, worldFolder } from "../support/worlds.js";
import { pageOf } from "./live-support.js";

const AIML = `<aiml>
<category><pattern>HELLO</pattern><template>Hello, I am <bot name="name"/>.</template></category>
<category><pattern>HI</pattern><template><srai>HELLO</srai></template></category>
<category><pattern>CALL ME *</pattern><template>Yes, <set name="name"><star/></set>.</template></category>
<category><pattern>RING</pattern><template><do>set variable: { name: "world.rings", add: 1 }</do>Rung.</template></category>
<category><pattern>COUNT</pattern><template><get name="world.rings"/></template></category>
<category><pattern>LOOP</pattern><template><srai>LOOP</srai></template></category>
</aiml>`;
const winsOf = (bouts, side) => bouts.filter(({ winner }) => winner === side).length;
const between = (...npcs) => npcs.map((npc) => ({ npc }));

describe("trying things in the editor", () => {
  const serve = useServers();

  it("says which pattern answered each line, and leaves the game alone", async () => {
    const plan = { npcs: { sage: { personality: "wise" } }, files: { "personalities/wise.aiml": AIML } };
    const server = await serve(loadContent(worldFolder(plan)));
    const page = await pageOf(server);
    const [hi, named, , count, puzzled, loop] = await page.chat("wise", [
      "hi",
      "call me Al",
      "ring",
      "count",
      "eh",
      "loop",
    ]);
    assert.deepEqual(hi.replies, ["Hello, I am sage."]);
    assert.deepEqual(
      hi.matched.map(({ pattern, file, line }) => `${pattern} ${file}:${line}`),
      ["HI personalities/wise.aiml:3", "HELLO personalities/wise.aiml:2"],
    );
    assert.deepEqual([named.variables, count.replies], [[["name", "Al"]], ["1"]]);
    assert.deepEqual([puzzled.replies, puzzled.matched], [["I do not follow you."], []]);
    assert.match(loop.failures[0], /Break the loop through "LOOP" \(personalities\/wise.aiml:7\)/);
    const { zone } = await server.room();
    assert.deepEqual([zone.isAwake, zone.memory.read("world", "rings")], [false, undefined]);
    assert.equal((await page.send("chat", { personality: "nobody", lines: [], seed: "" })).status, 404);
  });

  it("runs a thousand fair fights between equals while the game goes on", async () => {
    const server = await serve({ npcs: { wolf: { pack: "wolves", damage: 40 } } });
    const [ann, page] = [await server.join("ann"), await pageOf(server)];
    let answered = 0;
    let bouts;
    const running = page.fights({ sides: between("wolf", "wolf"), until: 1000 }).then((all) => (bouts = all));
    for (; !bouts; answered++) assert.ok((await ann.command("stop")).ok);
    await running;
    assert.equal(winsOf(bouts, 0) + winsOf(bouts, 1), 1000);
    assertRate(winsOf(bouts, 0), 1000, 0.5);
    assert.ok(answered > 20, `${answered} commands were answered meanwhile`);
    assert.deepEqual([...(await server.room()).zone.population.npcs.keys()], []);
  });

  it("gives the same fights for the same seed, in any batches", async () => {
    const page = await pageOf(await serve({ npcs: { orc: { damage: 25, level: [1, 4] } } }));
    const trial = { sides: [{}, { npc: "orc" }], apart: 5, until: 30 };
    const bouts = await page.fights(trial);
    assert.ok(winsOf(bouts, 0) > 0 && winsOf(bouts, 1) > 0);
    assert.deepEqual(await page.fights(trial), bouts);
    assert.deepEqual((await page.send("fights", { ...trial, seed: "1", from: 29 })).bouts, [bouts[29]]);
    assert.notDeepEqual(await page.fights({ ...trial, seed: "2" }), bouts);
    assert.equal(winsOf(await page.fights({ ...trial, sides: [{ level: 100 }, { npc: "orc" }] }), 0), 30);
  });

  it("gives the win to one whose enemy gets away", async () => {
    const npcs = { hare: { "flee at": 90, speed: 8, damage: 0.1 }, tortoise: { speed: 1 } };
    const page = await pageOf(await serve({ npcs, world: { rules: SURE_HITS } }));
    const bouts = await page.fights({ sides: between("hare", "tortoise"), until: 6 });
    assert.deepEqual(
      bouts.map(({ winner, isRout }) => [winner, isRout]),
      Array(6).fill([1, true]),
    );
  });

  it("counts scripts and their helpers, ends a fight that would not, and keeps to its limits", async () => {
    const actions = [{ when: "engage", do: [{ "create mobile": { npc: "giant", attack: true } }] }];
    const wall = { toughness: 1000, damage: 0.1 };
    const npcs = { giant: { damage: 1000 }, boss: { ...wall, actions }, wall, rat: { damage: 0.1 } };
    const page = await pageOf(await serve({ npcs, world: { rules: SURE_HITS } }));
    assert.equal(winsOf(await page.fights({ sides: between("rat", "boss"), until: 4 }), 1), 4);
    assert.deepEqual(await page.fights({ sides: between("wall", "wall"), until: 1 }), [{ seconds: 300 }]);
    const statusOf = async (trial) => (await page.send("fights", { seed: "", ...trial })).status;
    assert.equal(await statusOf({ sides: [{}, {}] }), 422);
    assert.equal(await statusOf({ sides: between("rat", "yeti") }), 404);
    assert.equal(await statusOf({ sides: between("rat", "rat"), until: 1001 }), 400);
    const tooHigh = await page.send("fights", { seed: "", sides: [{ level: 5000 }, { npc: "rat" }] });
    assert.equal(tooHigh.message, "Check the level: use at most 1000.");
  });
});
