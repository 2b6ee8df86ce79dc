import assert from "node:assert/strict";
import { Session } from "node:inspector/promises";
import { useServers } from "../support/servers.js";
import { FARMER, villageFolder } from "../support/village.js";
import { RESTLESS, SURE_HITS, TIRELESS } from "../support/worlds.js";
import { pageOf } from "./live-support.js";

const withFoe = (foe, plan = {}) => ({
  start: [[11, 10]],
  npcs: { foe, rat: {} },
  spawns: [{ npc: "foe", at: [10, 10] }],
  ...plan,
});
const fates = ({ notes }) => notes.map(({ name, fate, count }) => `${name} ${fate} ${count}`).sort();
const listenersOf = ({ kernel }) => [...kernel.events.listeners].map(([type, all]) => `${type} ${all.length}`).sort();

/** The bytes that the inspector's own files allocate while `work` runs, garbage included. */
async function allocatedBy(work) {
  const session = new Session();
  session.connect();
  const garbage = { includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };
  await session.post("HeapProfiler.startSampling", { samplingInterval: 64, ...garbage });
  work();
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();
  const bytesIn = ({ callFrame: { url, functionName }, selfSize, children }) =>
    (/server\/(rooms\/inspection|host\/editor)\/(?!live-clock)/.test(url) || functionName === "skip" ? selfSize : 0) +
    children.reduce((sum, child) => sum + bytesIn(child), 0);
  return bytesIn(profile.head);
}

describe("the live inspector", () => {
  const serve = useServers();

  it("keeps a zone awake while it is watched, and leaves no timer, listener or observer behind", async () => {
    const actions = [{ when: "every", value: 1, do: [{ say: "Tick." }] }];
    const server = await serve(withFoe({ randomMovement: RESTLESS, actions }));
    const [{ zone }, page] = [await server.room(), await pageOf(server)];
    const state = () => [zone.isAwake, server.clock.pending, zone.scripts.runner.observer, listenersOf(zone)];
    const unwatched = state();
    assert.deepEqual(unwatched.slice(0, 3), [false, 0, undefined]);

    await page.look();
    await server.advance(9);
    assert.equal((await page.look()).notes[0].count, 9);
    await server.advance(9.9);
    assert.ok(zone.isAwake);
    await server.advance(0.2);
    assert.deepEqual(state(), unwatched);

    const other = await pageOf(server, "cy");
    await Promise.all([page.look(), other.look()]);
    await page.order({ do: "leave" });
    assert.ok(zone.isAwake);
    await other.order({ do: "leave" });
    assert.deepEqual(state(), unwatched);
  });

  it("allocates nothing in a busy zone before a watcher comes, or after they go", async () => {
    const actions = [{ when: "every", value: 1, chance: 50, do: [{ say: "Tick." }] }];
    const spawns = [{ npc: "foe", area: [0, 0, 20, 20], count: 10 }];
    const server = await serve(withFoe({ randomMovement: RESTLESS, actions }, { spawns }));
    const page = await pageOf(server);
    const spell = () => allocatedBy(() => server.clock.advance(3));
    // V8 allocates a little of its own whenever it compiles a function.
    const play = async () => Math.min(await spell(), await spell(), await spell());
    await server.join("ann");
    assert.equal(await play(), 0);
    await page.look();
    assert.ok((await play()) > 1000);
    await page.order({ do: "leave" });
    assert.equal(await play(), 0);
  });

  it("changes nothing in the game by watching", async () => {
    const actions = [{ when: "every", value: 1, chance: 50, cooldown: 2, do: [{ say: "Tick." }] }];
    async function play(isWatching) {
      const server = await serve(withFoe({ randomMovement: RESTLESS, actions, ...TIRELESS }));
      const [{ zone }, page, events] = [await server.room(), await pageOf(server), []];
      zone.kernel.events.on("*", ({ t, type, who, damage, path }) => events.push([t, type, who, damage, path]));
      const ann = await server.join("ann");
      for (let second = 0; second < 12; second++) {
        if (isWatching) await page.look("foe#1");
        if (second === 6) await ann.command("attack foe");
        await server.advance(1);
      }
      return { events: [...events], hasObserver: zone.scripts.runner.observer !== undefined };
    }
    const [alone, watched] = [await play(false), await play(true)];
    assert.ok(alone.events.some(([, type]) => type === "hit"));
    assert.deepEqual(watched.events, alone.events);
    assert.deepEqual([alone.hasObserver, watched.hasObserver], [false, true]);
  });

  it("shows decisions, holds, threat and grudges", async () => {
    const server = await serve(withFoe({ ...TIRELESS, greeting: "Hm." }, { world: { rules: SURE_HITS } }));
    const [ann, page] = [await server.join("ann"), await pageOf(server)];
    await ann.command("talk foe");
    const talking = (await page.look("foe#1")).npc;
    assert.deepEqual([talking.decision, talking.holds], ["listen", [{ kind: "dialog", owner: "ann" }]]);

    await ann.command("attack foe");
    await server.advance(1);
    const { npc, figures, happenings } = await page.look("foe#1");
    const { damage } = ann.events.find(({ type, who }) => type === "hit" && who === "ann");
    assert.deepEqual(npc.holds, [{ kind: "battle", owner: "ann" }]);
    assert.deepEqual(npc.threat, [{ id: "ann", amount: damage, isTarget: true }]);
    assert.deepEqual(npc.grudges, ["ann"]);
    assert.deepEqual(
      npc.verdicts.find(({ name }) => name === "fight"),
      { name: "fight", total: 40, scores: { base: 40 } },
    );
    assert.deepEqual(
      figures.map(({ id, doing }) => `${id} ${doing}`),
      ["ann player", "foe#1 fight"],
    );
    assert.ok(happenings.some(({ who, text }) => `${who} ${text}` === "ann attacks foe#1"));
    assert.deepEqual(
      (await page.look(undefined, { find: "FO" })).figures.map(({ id }) => id),
      ["foe#1"],
    );
  });

  it("gives a person's routine as the reason, and calls idle only those who are", async () => {
    const at = (post) => ({ greeting: "Yes?", routine: [{ from: "00:00", until: "12:00", ...post }] });
    const npcs = { nell: at({ at: "inn", do: "serve" }), tom: at({ at: "bed" }), rat: {} };
    const server = await serve(villageFolder(npcs, { spawns: [{ npc: "rat", at: [1, 1] }] }));
    const page = await pageOf(server);
    const seen = async (id) => {
      const { doing, reason } = (await page.look(id)).npc;
      return [doing, reason];
    };
    await page.setClock("03:00");
    assert.deepEqual(await seen("nell#1"), ["serve", "It follows its routine. At inn: serve, until 12:00."]);
    assert.deepEqual(await seen("tom#1"), ["routine", "It follows its routine. At bed, until 12:00."]);
    assert.deepEqual(await seen("rat#1"), ["idle", "It is idle: no decision's condition holds."]);
    await page.order({ do: "possess", npc: "nell#1" });
    assert.deepEqual(await seen("nell#1"), ["possessed", undefined]);
  });

  it("shows a person's leg, path and variables", async () => {
    const actions = [{ when: "activity", value: "sleep", do: [{ "set variable": { name: "self.naps", add: 1 } }] }];
    const server = await serve(villageFolder({ hob: { ...FARMER, actions } }));
    const page = await pageOf(server);
    const asleep = await page.look("hob#1");
    assert.deepEqual(asleep.npc.leg, { text: "At here/bed: sleep", from: "22:00", until: "01:00" });
    assert.deepEqual(asleep.variables, [["self.naps", 1]]);
    await page.setClock("01:50");
    const { leg, path, at } = (await page.look("hob#1")).npc;
    assert.equal(leg.text, "Walking to farm/barn: milk cows");
    assert.deepEqual(
      [path[0], path.at(-1)],
      [
        [at[0] + 1, 5],
        [20, 5],
      ],
    );
  });

  it("fires triggers, and says why each script ran or did not", async () => {
    const on = (name, keys) => ({ name, when: "signal", value: "go", do: [{ say: name }], ...keys });
    const actions = [
      on("plain"),
      on("picky", { if: { level: 50 } }),
      on("unlucky", { chance: 0.000001 }),
      on("resting", { cooldown: 30 }),
      on("single", { once: true }),
      on("slow", { do: [{ delay: 5 }] }),
      on("greedy", { do: Array(5).fill({ "create mobile": { npc: "rat", count: 50 } }) }),
      on("other", { value: "stop", do: [{ signal: "go" }] }),
    ];
    const server = await serve(withFoe({ actions }, { rows: Array(30).fill(".".repeat(30)) }));
    const page = await pageOf(server);
    const [script] = (await page.look("foe#1")).scripts;
    assert.deepEqual([script.name, script.when, script.file], ["plain", "signal go", "npcs/foe.lpml"]);
    const logged = [];
    const room = await server.room();
    room.zone.kernel.events.listeners.set("failed", [({ message }) => logged.push(message)]);
    for (const _ of [1, 2]) await page.order({ do: "fire", owner: "foe#1", script: script.key });
    const report = await page.look("foe#1");
    assert.deepEqual(fates(report), [
      ...["greedy failed 2", "greedy ran 2", "picky condition 2", "plain ran 2", "resting cooldown 1", "resting ran 1"],
      ...["single once 1", "single ran 1", "slow ran 1", "slow running 1", "unlucky chance 2"],
    ]);
    const detailOf = (wanted) => report.notes.find(({ fate }) => fate === wanted).detail;
    assert.deepEqual(["condition", "cooldown", "failed"].map(detailOf), ["level", "30 s left", ...logged]);
    assert.equal((await page.order({ do: "fire", owner: "foe#1", script: "gone" })).status, 422);
  });

  it("spawns for players to see, but no second person and nothing in a wall", async () => {
    const server = await serve(villageFolder({ hob: FARMER, rat: {} }));
    const [ann, page] = [await server.join("ann"), await pageOf(server)];
    assert.equal((await page.order({ do: "spawn", npc: "rat", at: [9, 8] })).message, "Spawned rat#1 at 9, 8.");
    await server.settle();
    assert.ok(ann.room.state.npcs.has("rat#1"));
    for (const [npc, at, message] of [
      ["hob", [9, 8], '"hob" is a person, of whom there is only one.'],
      ["rat", [-1, 8], "Nobody can stand at -1, 8."],
      ["yeti", [9, 8], 'There is no NPC "yeti".'],
    ])
      assert.deepEqual(await page.order({ do: "spawn", npc, at }), { status: 422, message });
  });

  it("steers a possessed NPC, which has its mind back when the watcher goes", async () => {
    const server = await serve(withFoe({}));
    const [ann, bea, cy] = [await server.join("ann"), await pageOf(server), await pageOf(server, "cy", "operator")];
    await bea.order({ do: "possess", npc: "foe#1" });
    assert.equal(
      (await cy.order({ do: "possess", npc: "foe#1" })).message,
      "foe#1 is possessed already, by bea (editor).",
    );
    assert.equal((await cy.order({ do: "command", line: "say no" })).message, "You possess nobody.");
    assert.equal((await bea.order({ do: "command", line: "force foe#1 say hi" })).status, 422);
    for (const line of ["say Boo.", "goto 4 10"]) await bea.order({ do: "command", line });
    await server.advance(5);
    const { npc, puppet } = await bea.look("foe#1");
    assert.deepEqual([npc.at, npc.decision, puppet], [[4, 10], "possessed", "foe#1"]);
    assert.equal(ann.events.find(({ type }) => type === "said").text, "Boo.");

    await server.advance(20);
    const after = (await cy.look("foe#1")).npc;
    assert.deepEqual([after.at, after.possessor], [[10, 10], undefined]);
  });

  it("logs who did what, and refuses players and bad requests", async () => {
    const log = [];
    const server = await serve(withFoe({}), { logger: { ...console, debug() {}, info: (line) => log.push(line) } });
    const [bea, ann] = [await pageOf(server), await pageOf(server, "ann", "player")];
    await bea.order({ do: "possess", npc: "foe#1" });
    await bea.setClock("6 pm");
    assert.deepEqual(log.slice(-2), [
      'bea ordered in the zone "here": {"do":"possess","npc":"foe#1"}',
      "bea put the world's clock forward to 18:00.",
    ]);
    for (const route of ["look", "order", "clock", "chat", "fights"]) {
      assert.deepEqual([(await ann.send(route, {})).status, (await bea.send(route, {})).status], [403, 400]);
    }
    assert.equal((await bea.order({ do: "release", zone: "moon" })).status, 404);
  });
});
