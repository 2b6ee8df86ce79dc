import assert from "node:assert/strict";
import { mock } from "node:test";
import { Protocol } from "@colyseus/core";
import { Callbacks } from "@colyseus/sdk";
import fc from "fast-check";
import { positionAt } from "../../server/protocol/index.js";
import { socketOf } from "../../server/rooms/colyseus/socket.js";
import { BUSY_WORLD, randomPlay, SEEDED } from "../support/random-play.js";
import { useServers } from "../support/servers.js";
import { field, SURE_HITS, where } from "../support/worlds.js";

const keys = (map) => [...map.keys()].sort();
const HUNT = {
  rows: field(60, 10),
  view: 8,
  start: [
    [5, 5],
    [6, 6],
    [50, 5],
  ],
  npcs: { rat: { loot: { tail: 100 }, coins: { copper: 3 } }, host: { dialog: "tea" } },
  items: { tail: { value: 2 } },
  dialogs: { tea: { nodes: { ask: { say: "Tea?", choices: [{ say: "Yes.", next: "ask" }] } } } },
  spawns: [
    { npc: "rat", at: [4, 5] },
    { npc: "host", at: [7, 5] },
  ],
  world: { rules: SURE_HITS, player: { damage: 1000 } },
};

function countFrames(game) {
  const frames = [];
  game.room.connection.transport.ws.addEventListener("message", ({ data }) => frames.push(new Uint8Array(data)));
  return () => frames.filter(([code]) => code === 15).length;
}

/** Moves the clock, and waits for what the room sends of its own accord. The answer to a request would bring the rest. */
async function passUnasked(server, game, seconds) {
  server.clock.advance(seconds);
  const socket = socketOf((await server.room()).clients.get(game.room.sessionId));
  const { ws } = game.room.connection.transport;
  await new Promise((resolve) => {
    ws.addEventListener("message", function listener({ data }) {
      if (new Uint8Array(data)[0] === Protocol.PING) resolve(ws.removeEventListener("message", listener));
    });
    socket.send(Uint8Array.of(Protocol.PING), { binary: true });
  });
}

describe("a room's state", () => {
  const serve = useServers();

  it("shows each player what is near, and only their own bag and dialog", async () => {
    const server = await serve(HUNT);
    const [ann, bob, cy] = [await server.join("ann"), await server.join("bob"), await server.join("cy")];
    for (const line of ["talk host", "attack rat"]) await ann.command(line);
    await server.settle();
    assert.deepEqual(bob.room.state.loot.get("body:rat#1").toJSON(), {
      ...{ name: "rat", x: 4, y: 5, coins: { copper: 3 } },
      items: { "here:1": { item: "tail", name: "tail", value: 2 } },
    });
    await ann.command("take");
    await server.settle();

    assert.deepEqual([keys(ann.bag.items), ann.bag.coins.get("copper")], [["here:1"], 3]);
    assert.deepEqual(ann.dialog.toJSON(), { npc: "host#1", text: "Tea?", choices: ["Yes."], turn: 1 });
    const summary = ({ room: { state } }) =>
      [state.npcs, state.players, state.loot, state.bags, state.dialogs].map(keys);
    assert.deepEqual(summary(bob), [["host#1"], ["ann", "bob"], ["body:rat#1"], ["bob"], []]);
    assert.deepEqual(summary(cy), [[], ["cy"], [], ["cy"], []]);
    assert.equal(bob.room.state.npcs.get("host#1").status, "talking");
    const heard = ({ events }) => events.map(({ type }) => type).join(" ");
    assert.equal(heard(ann), "talked said engaged hit died earned dropped dropped took took");
    assert.deepEqual([heard(bob), heard(cy)], ["engaged hit died dropped dropped", ""]);
  });

  it("sends a walk as one patch, a stop as one more, and nothing to those who cannot see it", async () => {
    const server = await serve({
      rows: field(60, 1),
      view: 20,
      start: [
        [0, 0],
        [1, 0],
        [59, 0],
      ],
    });
    const [ann, bob, cy] = [await server.join("ann"), await server.join("bob"), await server.join("cy")];
    await server.settle();
    const [bobsPatches, cysPatches] = [bob, cy].map(countFrames);
    await ann.command("goto 15 0");
    await server.advance(1.1);
    const seen = bob.room.state.players.get("ann");
    assert.deepEqual(positionAt(seen, bob.now()), { x: 5.5, y: 0, facing: "east", moving: true });
    assert.equal(bobsPatches(), 1);
    await ann.command("stop");
    await server.advance(5);
    assert.deepEqual([positionAt(seen, bob.now()).x, bobsPatches(), cysPatches()], [6, 2, 0]);
  });

  it("shows a walker the NPCs of their next four seconds in few patches, and only those in view once they stand", async () => {
    const spawns = Array.from({ length: 50 }, (_, index) => ({ npc: "post", at: [2 * index, 2] }));
    const server = await serve({ rows: field(100, 3), view: 5, start: [[0, 0]], npcs: { post: {} }, spawns });
    const ann = await server.join("ann");
    const patches = countFrames(ann);
    const columns = () => [...ann.room.state.npcs.values()].map((npc) => positionAt(npc, 0).x).sort((a, b) => a - b);
    await ann.command("goto 60 0");
    for (let step = 0; step < 60; step++) {
      await server.advance(0.2);
      const { x } = (await server.room()).zone.population.players.get("ann");
      const held = columns();
      const inView = spawns.map(({ at }) => at[0]).filter((column) => Math.hypot(column - x, 2) <= 5);
      assert.ok(
        inView.every((column) => held.includes(column)),
        `at ${x} she holds ${held}`,
      );
      assert.ok(
        held.every((column) => column - x <= 5 + 20 && x - column <= 5 + 40),
        `at ${x} she holds ${held}`,
      );
    }
    await server.advance(2);
    assert.deepEqual(columns(), [56, 58, 60, 62, 64]);
    assert.ok(patches() <= 8, `${patches()} patches`);
  });

  it("wakes five times a second for any number of plain walks, and within 50 ms for a step that is prevented", async () => {
    const names = ["ann", "bob", "cy", "di"];
    const server = await serve({
      rows: field(40, 4),
      start: names.map((_, y) => [0, y]),
      places: { yard: { at: [0, 0, 20, 1], actions: [{ when: "player exit", do: [{ "prevent action": true }] }] } },
    });
    const games = [];
    for (const name of names) games.push(await server.join(name));
    for (const [y, game] of games.entries()) {
      await server.advance(0.05);
      await game.command(`goto 39 ${y}`);
    }
    const room = await server.room();
    const wakes = mock.method(room, "act");
    await server.advance(3);
    assert.ok(wakes.mock.callCount() <= 3 * 5 + 2, `${wakes.mock.callCount()} wakes`);
    // Her twentieth step, which would leave the yard, is due 3.8 seconds after she set out.
    await server.advance(0.64);
    assert.deepEqual(games[0].events, []);
    await server.advance(0.06);
    assert.deepEqual(
      games[0].events.map(({ reason }) => reason),
      ["prevented"],
    );
  });

  it("gives a joining client every map, and what it sees though others saw it first", async () => {
    const server = await serve({
      start: [[0, 0]],
      npcs: { post: { toughness: 0.01 } },
      spawns: [{ npc: "post", at: [2, 2] }],
    });
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    const { state } = bob.room;
    const { loot, dialogs } = state;
    await server.settle();
    assert.deepEqual(
      [state.npcs.toJSON(), state.players.toJSON()],
      [ann.room.state.npcs.toJSON(), ann.room.state.players.toJSON()],
    );
    await bob.command("attack post");
    await server.advance(10);
    assert.deepEqual([loot === state.loot, dialogs.size, keys(loot)], [true, 0, ["body:post#1"]]);
  });

  it("tells of wanders in batches, each before it starts", async () => {
    const spawns = [{ npc: "deer", area: [0, 0, 20, 20], count: 40 }];
    const server = await serve({ npcs: { deer: { randomMovement: {} } }, spawns, view: 40 });
    const ann = await server.join("ann");
    const patches = countFrames(ann);
    const { zone } = await server.room();
    const walks = [];
    zone.kernel.events.on("walked", (event) => walks.push(event));
    const known = [];
    for (let tenth = 0; tenth < 300; tenth++) {
      await passUnasked(server, ann, 0.1);
      known.push(new Map([...ann.room.state.npcs].map(([id, { walk, speed }]) => [id, { walk, speed }])));
    }
    for (const { t, who, path } of walks) {
      // Some were about to set off when she came.
      const early = known[Math.max(0, Math.floor(t * 10) - 3)].get(who);
      assert.deepEqual(where(positionAt(early, t * 1000 + 250)), path[0]);
    }
    assert.ok(walks.length > 100 && patches() < 20, `${walks.length} walks in ${patches()} patches`);
  });

  it("tells an onlooker of a command within 150 ms, and of many in one patch", async () => {
    const names = ["ann", "bob", "cy", "di"];
    const server = await serve({ rows: field(12, 5), start: [...names, "eve"].map((_, y) => [0, y]) });
    const games = [];
    for (const name of names) games.push(await server.join(name));
    const eve = await server.join("eve");
    await server.advance(1);
    const patches = countFrames(eve);
    for (const [y, game] of games.entries()) {
      await passUnasked(server, eve, 0.01);
      await game.command(`goto 9 ${y}`);
      assert.equal(positionAt(game.me, 60_000).x, 9);
    }
    await passUnasked(server, eve, 0.11);
    const goals = names.map((name) => positionAt(eve.room.state.players.get(name), 60_000).x);
    assert.deepEqual([goals, patches()], [[9, 9, 9, 9], 1]);
  });

  it("has sent a client whoever is in its view, unasked, however they come to meet", async () => {
    const spot = fc.tuple(fc.nat(59), fc.nat(11));
    const moves = fc.array(fc.tuple(fc.nat(2), spot, fc.integer({ min: 2, max: 30 })), {
      minLength: 12,
      size: "max",
      maxLength: 12,
    });
    const property = fc.asyncProperty(fc.nat(), moves, async (seed, moves) => {
      const npcs = { deer: { randomMovement: {} }, hare: { speed: 9, randomMovement: { maxTiles: 30 } } };
      const spawns = Object.keys(npcs).map((npc) => ({ npc, area: [0, 0, 60, 12], count: 10 }));
      const server = await serve(
        {
          rows: field(60, 12),
          view: 6,
          npcs,
          spawns,
          start: [
            [0, 0],
            [30, 5],
            [59, 11],
          ],
        },
        { seed },
      );
      const games = [await server.join("ann"), await server.join("bob"), await server.join("cy")];
      const { zone } = await server.room();
      const [ann, me] = [games[0], zone.population.players.get("ann")];
      for (const [index, [x, y], fifths] of moves) {
        await games[index].command(`goto ${x} ${y}`);
        for (let fifth = 0; fifth < fifths; fifth++) {
          await passUnasked(server, ann, 0.2);
          zone.advanceTo(server.clock.now());
          for (const { id, x, y, isPlayer, readyAt, walk, steppedAt } of zone.space.near(me, 6)) {
            // What has only just happened may still be on its way.
            if (zone.kernel.now - steppedAt < 150 && !walk?.taken) continue;
            const seen = ann.room.state[isPlayer ? "players" : "npcs"].get(id);
            assert.ok(seen, `${id} is missing`);
            const drawn = positionAt(seen, Math.max(zone.kernel.now, readyAt));
            assert.ok(Math.hypot(drawn.x - x, drawn.y - y) <= 2, `${id} is drawn at ${where(drawn)}, not ${x},${y}`);
          }
        }
      }
    });
    await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.RUNS ?? 3) });
  });

  it("keeps a standing player in place for hours, though start times wrap round", async () => {
    const server = await serve({ start: [[0, 0]] });
    const ann = await server.join("ann");
    await ann.command("goto 5 0");
    for (let turn = 0; turn < 200; turn++) {
      await server.advance(45);
      assert.deepEqual(where(positionAt(ann.me, ann.now())), [5, 0]);
    }
  });

  it("rewrites a standing NPC's last walk within half an hour, though others keep coming into view", async () => {
    const spawns = [
      { npc: "cat", at: [0, 1] },
      { npc: "post", area: [9, 1, 190, 2], count: 200 },
    ];
    const start = [
      [0, 0],
      [2, 0],
    ];
    const server = await serve({ rows: field(200, 3), view: 3, start, npcs: { cat: {}, post: {} }, spawns });
    const [ann, bob] = [await server.join("ann", { role: "operator" }), await server.join("bob")];
    const cat = ann.room.state.npcs.get("cat#1");
    for (let turn = 0; turn < 50; turn++) {
      if (turn === 10) assert.deepEqual(await ann.command("force cat goto 3 0"), { ok: true });
      await bob.command(`goto ${turn % 2 ? 2 : 199} 0`);
      await server.advance(45);
    }
    // Any steps that are left in it would be played again when the start time wraps round, 43 minutes after them.
    assert.equal(cat.walk.length, 7);
  });

  it("does not leave a client drawing a walk into its view that has been given up", async () => {
    const start = [
      [0, 0],
      [4, 0],
    ];
    const server = await serve({ rows: field(30, 2), view: 5, start });
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    await bob.command("goto 9 0");
    await server.advance(1);
    await bob.command("goto 1 0");
    await server.advance(0.3);
    await bob.command("goto 20 0");
    await passUnasked(server, ann, 0.4);
    assert.deepEqual(keys(ann.room.state.players), ["ann"]);
  });

  it("calls none of an entry's listeners after its removal", async () => {
    const server = await serve({ ...HUNT, npcs: { ...HUNT.npcs, rat: { toughness: 30 } } });
    const bob = await server.join("bob");
    const room = await server.room();
    const [callbacks, calls] = [Callbacks.get(bob.room), []];
    callbacks.onChange(bob.room.state.npcs.get("rat#1"), () => calls.push("changed"));
    callbacks.onRemove("npcs", () => calls.push("removed"));
    const rat = room.zone.population.get("rat#1");
    for (const damage of [42, 9999]) {
      server.clock.advance(0.01);
      room.actForClient(() =>
        room.zone.damage.inflictExactly(rat, rat, { damage, damageType: "fire", weapon: "trap" }),
      );
    }
    await server.settle();
    assert.deepEqual(calls, ["changed", "removed"]);
  });

  it("has a dialog in every patch from one turn to the next", async () => {
    const ann = await (await serve(HUNT)).join("ann");
    await ann.command("talk host");
    const turns = [];
    ann.room.onStateChange(() => turns.push(ann.dialog?.turn));
    await ann.command("choose 1 1");
    assert.deepEqual(turns, [2]);
  });

  it("shows wounds heal", async () => {
    const server = await serve({ ...HUNT, npcs: { ...HUNT.npcs, rat: { toughness: 30 } } });
    const bob = await server.join("bob");
    const room = await server.room();
    room.act(() => {
      const { damage, population } = room.zone;
      const hit = { damage: 42, damageType: "fire", weapon: "trap" };
      damage.inflictExactly(population.get("rat#1"), population.get("rat#1"), hit);
    });
    await server.settle();
    const rat = bob.room.state.npcs.get("rat#1");
    const wounded = rat.health;
    await server.advance(10);
    assert.ok(wounded < 85 && rat.health - wounded >= 8 && rat.health - wounded <= 10, `${wounded} to ${rat.health}`);
  });

  it("reaches a joining client whole, with thousands in view", async () => {
    const spawns = [{ npc: "deer", area: [0, 0, 90, 90], count: 6000 }];
    const server = await serve({ rows: field(90), view: 64, npcs: { deer: { name: "d".repeat(100) } }, spawns });
    assert.equal((await server.join("ann")).room.state.npcs.size, 6000);
  });

  it("Broken view: an NPC comes into a client's view after earlier ones were removed", async () => {
    const spawns = [41, 42, 43].map((x) => ({ npc: "rat", at: [x, 4] })).concat({ npc: "host", at: [45, 5] });
    const server = await serve({
      ...HUNT,
      start: [
        [5, 5],
        [42, 5],
      ],
      spawns,
    });
    const [ann, bob] = [await server.join("ann"), await server.join("bob")];
    assert.deepEqual([keys(ann.room.state.npcs), bob.room.state.npcs.size], [[], 4]);
    for (const rat of ["rat#1", "rat#2", "rat#3"]) {
      await bob.command(`attack ${rat}`);
      await server.advance(3);
    }
    await ann.command("goto 44 6");
    await server.advance(15);
    assert.deepEqual(keys(ann.room.state.npcs), ["host#1"]);
    assert.deepEqual(ann.room.state.npcs.toJSON(), bob.room.state.npcs.toJSON());
    for (const game of [ann, bob]) await assertSeesTheTruth(server, game);
  });

  it("Broken view: under random play, each client holds exactly what it should, with no decoder error", async () => {
    const property = fc.asyncProperty(fc.nat(), randomPlay(120), async (seed, moves) => {
      const server = await serve(BUSY_WORLD, { seed });
      const games = [await server.join("ann"), await server.join("bob"), await server.join("cy", { role: "operator" })];
      for (const [index, line, seconds] of moves) {
        if (line === "rejoin") games[index] = await server.join("anyone", { token: games[index].token });
        else await games[index].command(line);
        await server.advance(seconds);
        for (const game of games) await assertSeesTheTruth(server, game);
      }
    });
    await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.RUNS ?? 5) });
  });
});

async function assertSeesTheTruth(server, game) {
  const { state } = game.room;
  const room = await server.room(state.zone);
  const { population, bodies, conversations, view, kernel } = room.zone;
  const me = population.players.get(game.id);
  const isNear = ({ x, y }) => Math.hypot(x - me.x, y - me.y) <= view;
  const hasWalkedLately = ({ walk, readyAt }) => walk || kernel.now - readyAt <= 1500;
  const reachOf = (thing) => (hasWalkedLately(thing) ? 4 * thing.speed * Math.SQRT2 : 0);
  const isAlongTheWay = (thing) => Math.hypot(thing.x - me.x, thing.y - me.y) <= view + reachOf(me) + reachOf(thing);
  const subject = population.npcs.get(me.possessing) ?? me;
  const isShown = (thing) => !thing.isHidden || thing === me || thing === subject;
  const near = (map) =>
    [...map.values()]
      .filter((thing) => isNear(thing) && isShown(thing))
      .map(({ id }) => id)
      .sort();

  const missing = (held, all) => near(all).filter((id) => !held.has(id));
  assert.deepEqual(
    [
      missing(state.players, population.players),
      missing(state.loot, bodies.byId),
      missing(state.npcs, population.npcs),
    ],
    [[], [], []],
  );
  for (const id of state.loot.keys()) assert.ok(isAlongTheWay(bodies.byId.get(id)), `${id} is out of sight`);
  for (const [id, seen] of [...state.npcs, ...state.players]) {
    const creature = population.get(id);
    assert.ok(isShown(creature), `${id} is hidden`);
    assert.ok(creature.traits.randomMovement || isAlongTheWay(creature), `${id} is out of sight`);
    assert.deepEqual([seen.name, seen.target], [creature.name, room.zone.fights.targetOf(creature)?.id]);
    const { x, y } = positionAt(seen, Math.max(kernel.now, creature.readyAt));
    assert.ok(Math.hypot(x - creature.x, y - creature.y) < 0.1, `${id} is drawn at ${x}, ${y}, not ${where(creature)}`);
  }
  const goodsOf = ({ items, coins }) => [[...items].map((item) => item.key ?? item[0]).sort(), [...coins].sort()];
  for (const [id, loot] of state.loot) assert.deepEqual(goodsOf(loot), goodsOf(bodies.byId.get(id).goods));
  assert.deepEqual([keys(state.bags), goodsOf(game.bag)], [[game.id], goodsOf(room.zone.inventories.bagOf(subject))]);
  assert.deepEqual([keys(state.sheets), keys(game.sheet.boons)], [[game.id], keys(subject.sheet.boons)]);
  const node = conversations.of(subject);
  assert.deepEqual(
    [...state.dialogs.values()].map(({ text, choices }) => [text, ...choices]),
    node ? [[node.text, ...node.choices.map(({ say }) => say)]] : [],
  );
}
