import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { Client } from "@colyseus/sdk";
import { afterHook, cut, useServers } from "../support/servers.js";
import { RESTLESS, SURE_HITS } from "../support/worlds.js";
import { moduleOf } from "./page.js";

const WORLD = {
  start: [[2, 2]],
  view: 30,
  diagonals: true,
  world: { rules: SURE_HITS },
  npcs: {
    hen: { speed: 3, randomMovement: RESTLESS },
    cow: { speed: 1.5, randomMovement: { maxTiles: 4, minDelay: 3000, maxDelay: 5000 } },
    farmer: { dialog: "farmer" },
    rat: { toughness: 0.3, damage: 1, coins: { copper: 5 } },
  },
  dialogs: {
    farmer: {
      start: "hello",
      nodes: { hello: { say: "Morning.", choices: [{ say: "Rats?", next: "rats" }] }, rats: { say: "One." } },
    },
  },
  spawns: [
    { npc: "hen", area: [10, 10, 8, 8], count: 4 },
    { npc: "cow", area: [10, 10, 8, 8], count: 2 },
    { npc: "farmer", at: [8, 2] },
    { npc: "rat", at: [2, 8] },
  ],
  doors: { gate: { at: [0, 0], to: "barn/gate" } },
  zones: { barn: { doors: { gate: { at: [5, 5], to: "here/gate" } } } },
};

// Everything on the client's side is the page's own code. Populace is only the server.
describe("a client with only the Colyseus SDK and docs/protocol.md", () => {
  const serve = useServers();
  const rooms = new EventEmitter();
  let server, positionAt, ann, events, playing;
  const nextSeat = async () => ([ann] = await once(rooms, "room"));
  const command = async (line) => assert.deepEqual(await ann.room.request("command", line), { ok: true });
  const tileOf = (creature, time) => Object.values(positionAt(creature, time));
  const me = () => ann.room.state.players.get(ann.id);

  /** Resolves to the time, once the client has all that happened. */
  async function pass(seconds) {
    await server.advance(seconds);
    return (await ann.room.request("hello")).time;
  }

  beforeEach(async () => {
    server = await serve(WORLD);
    ({ positionAt } = await moduleOf("Walks"));
    const { play } = await moduleOf("A whole client");
    events = [];
    playing = play(server.url, "ann", {
      onRoom: (seat) => rooms.emit("room", seat),
      onEvent: (event) => events.push(event),
    });
    await Promise.race([nextSeat(), playing]);
  });

  const quit = async () => {
    ann.room.leave();
    assert.equal(await playing, 4000);
    // MessagePack has no `undefined`, and only the JavaScript SDK is sure to read what is sent in its place.
    assert.deepEqual(events, JSON.parse(JSON.stringify(events)));
  };

  it("joins, and walks", async () => {
    assert.deepEqual([ann.id, ann.room.state.zone, tileOf(me(), ann.now())], ["ann", "here", [2, 2]]);
    await command("goto 6 2");
    assert.deepEqual(tileOf(me(), await pass(2 / me().speed)), [4, 2]);
    assert.deepEqual(tileOf(me(), await pass(5)), [6, 2]);
    assert.equal((await ann.room.request("command", "goto 99 99")).reason, "blocked");
    await quit();
  });

  it("puts every NPC where the server has it", async () => {
    const { npcs } = (await server.room()).zone.population;
    const seen = new Set();
    for (let frame = 0; frame < 150; frame++) {
      const time = await pass(0.13);
      assert.equal(ann.room.state.npcs.size, 8);
      for (const [id, npc] of ann.room.state.npcs) {
        // The server has a mover on the tile that it is stepping to, which it reaches at `readyAt`.
        const { x, y, readyAt } = npcs.get(id);
        const drawn = positionAt(npc, time);
        const toGo = (Math.max(0, readyAt - time) * npc.speed) / 1000;
        assert.ok(Math.abs(Math.hypot(drawn.x - x, drawn.y - y) - toGo) < 0.05, `${id} at ${time}`);
        seen.add(`${id} ${x} ${y}`);
      }
    }
    assert.ok(seen.size > 50, `they stood on only ${seen.size} tiles`);
    await quit();
  });

  it("talks", async () => {
    const dialog = () => ann.room.state.dialogs.get(ann.id);
    await command("approach farmer#1 talk");
    await pass(3);
    assert.deepEqual([dialog().npc, dialog().text, [...dialog().choices]], ["farmer#1", "Morning.", ["Rats?"]]);
    await command(`choose 1 ${dialog().turn}`);
    assert.equal(dialog().text, "One.");
    await command("bye");
    assert.equal(dialog(), undefined);
    await quit();
  });

  it("fights, and carries the loot through a door", async () => {
    await command("attack rat#1");
    while (ann.room.state.npcs.has("rat#1")) await pass(1);
    const deeds = events.map(({ who, type }) => `${who} ${type}`);
    assert.ok(deeds.includes("ann hit") && deeds.includes("rat#1 died"), deeds.join());
    await command(`take ${[...ann.room.state.loot.keys()][0]}`);

    await command("goto 0 0");
    await Promise.all([nextSeat(), server.advance(10)]);
    const { zone, bags } = ann.room.state;
    assert.deepEqual([zone, tileOf(me(), ann.now()), bags.get(ann.id).coins.get("copper")], ["barn", [5, 5], 5]);
    await quit();
  });

  it("comes back after a drop, with a new seat", async () => {
    await command("goto 6 2");
    await pass(5);
    cut(ann);
    await nextSeat();
    assert.deepEqual([ann.id, tileOf(me(), ann.now())], ["ann", [6, 2]]);
    await quit();
  });

  it("can use the SDK's own reconnection instead", async () => {
    const headers = { "content-type": "application/json" };
    const reply = await fetch(`${server.url}/api/join`, { method: "POST", headers, body: '{"name":"bob"}' });
    const client = new Client(server.url);
    const room = await client.consumeSeatReservation((await reply.json()).seat);
    room.reconnection.enabled = false;
    await room.request("hello");
    const dropped = afterHook(await server.room(), "onDrop");
    cut({ room });
    await dropped;
    const again = await client.reconnect(room.reconnectionToken);
    assert.equal((await again.request("hello")).id, "bob");
    assert.deepEqual([...again.state.players.keys()].sort(), ["ann", "bob"]);
    await again.leave();
    await quit();
  });
});
