import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import Database from "libsql";
import { ZoneRoom } from "../../server/index.js";
import { itemsOf } from "../support/processes.js";
import { useServers } from "../support/servers.js";
import { tempFolder } from "../support/temp-folder.js";
import { field, SURE_HITS, worldFolder } from "../support/worlds.js";

const PLAN = {
  rows: field(20),
  start: [[5, 5]],
  world: { rules: { ...SURE_HITS, "body lasts": 600 }, player: { toughness: 1000, inventory: ["gem", "gem"] } },
  items: { gem: {}, crown: {} },
  dialogs: { hello: { nodes: { a: { say: "First.", choices: [{ say: "on", next: "b" }] }, b: { say: "Second." } } } },
  npcs: {
    boss: { toughness: 0.01, damage: 0.1, loot: { crown: 100 } },
    ogre: { toughness: 20, damage: 0.1 },
    clerk: {
      dialog: "hello",
      actions: [{ when: "speech", value: "count", do: [{ delay: 10 }, { say: "Ten." }] }],
    },
  },
  spawns: [
    { npc: "boss", at: [6, 5], respawn: false },
    { npc: "ogre", at: [5, 6] },
    { npc: "clerk", at: [4, 5] },
  ],
};

function inSave(data, use) {
  const db = new Database(`${data}/save.db`);
  try {
    return use(db);
  } finally {
    db.close();
  }
}

describe("a server that stops and starts", () => {
  const serve = useServers();

  /** Plays, stops with everyone connected, and starts again. */
  async function restartAfter(play, { between, ...options } = {}) {
    const [folder, data] = [worldFolder(PLAN), tempFolder()];
    const first = await serve(folder, { data });
    const games = [await first.join("ann"), await first.join("bob")];
    await play(first, ...games);
    const before = (await first.room()).zone;
    await first.server.close();
    between?.({ folder, data });
    const server = await serve(folder, { data, ...options });
    const [ann, bob] = games.map(
      ({ id, token }) =>
        () =>
          server.join(id, { token }),
    );
    return { server, before, data, rejoin: { ann, bob }, zone: (await server.room()).zone };
  }

  async function killBoss(server, ann) {
    await ann.command("attack boss");
    await server.advance(10);
    assert.equal(ann.room.state.npcs.has("boss#1"), false);
  }

  const lootIn = (zone) =>
    [...zone.bodies.byId.values()].flatMap(({ goods }) => [...goods.items].map(({ kind }) => kind));

  it("carries on a fight, with no blow lost or gained, however long it was down", async () => {
    const { server, before, rejoin, zone } = await restartAfter(async (server, ann) => {
      await ann.command("attack ogre");
      await server.advance(20);
    });
    const wounded = before.actor("ogre#1").vitals.hp;
    assert.ok(wounded < 100);
    server.clock.advance(600);
    const ann = await rejoin.ann();
    assert.ok(zone.actor("ogre#1").vitals.hp <= wounded);
    assert.ok(zone.actor("ogre#1").vitals.hp > wounded - (100 - wounded) / 3);
    await server.advance(10);
    assert.ok(ann.events.some(({ type, who }) => type === "hit" && who === "ann"));
    assert.ok(ann.events.some(({ type, who }) => type === "hit" && who === "ogre#1"));
  });

  it("shows a player their open dialog, and lets a waiting script finish", async () => {
    const { server, rejoin } = await restartAfter(async (server, ann) => {
      await ann.command("say count");
      await ann.command("talk clerk");
      await server.advance(4);
    });
    const ann = await rejoin.ann();
    assert.equal(ann.dialog.text, "First.");
    assert.deepEqual(itemsOf(ann), ["gem", "gem"]);
    await server.advance(5);
    assert.ok(!ann.events.some(({ text }) => text === "Ten."));
    await server.advance(2);
    assert.ok(ann.events.some(({ text }) => text === "Ten."));
  });

  it("sends away after a few seconds whoever does not come back, and lets them in later", async () => {
    const { server, rejoin } = await restartAfter((_, __, bob) => bob.command("drop gem"));
    const ann = await rejoin.ann();
    assert.deepEqual([...ann.room.state.players.keys()].sort(), ["ann", "bob"]);
    await server.advance(4);
    assert.deepEqual([...ann.room.state.players.keys()], ["ann"]);
    assert.deepEqual(itemsOf(await rejoin.bob()), ["gem"]);
  });

  it("leaves nobody to be hit who has been gone for long", async () => {
    const { server, rejoin, zone } = await restartAfter(async (server, _, bob) => {
      await bob.command("attack ogre");
      await server.advance(10);
    });
    const struck = [];
    zone.on("hit", ({ who }) => struck.push(who));
    server.clock.advance(600);
    const ann = await rejoin.ann();
    assert.deepEqual([struck, [...ann.room.state.players.keys()]], [[], ["ann"]]);
  });

  it("gives a player the role that they have now", async () => {
    const [folder, data] = [worldFolder(PLAN), tempFolder()];
    let server = await serve(folder, { data });
    const { token } = await server.join("ann", { role: "operator" });
    for (const role of ["player", "operator"]) {
      await server.server.close();
      inSave(data, (db) => db.exec(`update accounts set role = '${role}' where name = 'ann'`));
      server = await serve(folder, { data });
      const { reason } = await (await server.join("ann", { token })).command("possess ogre");
      assert.equal(reason, role === "player" ? "not-allowed" : undefined);
    }
  });

  describe("with a zone that was full", () => {
    class ForTwo extends ZoneRoom {
      get isFull() {
        return this.zone.population.players.size >= 2;
      }
    }

    it("lets its players back in", async () => {
      const { rejoin } = await restartAfter(() => {}, { room: ForTwo });
      assert.deepEqual([(await rejoin.ann()).id, (await rejoin.bob()).id], ["ann", "bob"]);
    });

    it("lets others in if they never come back", async () => {
      const { server } = await restartAfter(() => {}, { room: ForTwo });
      server.clock.advance(600);
      assert.deepEqual([...(await server.join("cy")).room.state.players.keys()], ["cy"]);
    });
  });

  it("finishes what a game's last act set off, before it writes the snapshot", async () => {
    const { zone } = await restartAfter(async (server) => {
      const room = await server.room();
      room.zone.on("despawned", () => room.zone.setVariable("zone", "heard", true));
      room.act(() => room.zone.spawner.dismiss(room.zone.population.get("boss#1")));
    });
    assert.equal(zone.getVariable("zone", "heard"), true);
  });

  it("keeps what lay in each of two zones that become one", async () => {
    const yard = { doors: { back: { at: [0, 0], to: "here/out" } } };
    const folder = worldFolder({ ...PLAN, doors: { out: { at: [5, 4], to: "yard/back" } }, zones: { yard } });
    const data = tempFolder();
    const first = await serve(folder, { data });
    const ann = await first.join("ann");
    for (const line of ["drop gem", "goto out", "drop gem"]) {
      await ann.command(line);
      await first.advance(1);
    }
    await first.server.close();
    renameSync(`${folder}/zones/yard`, `${tempFolder()}/yard`);
    writeFileSync(`${folder}/zones/here/zone.lpml`, JSON.stringify({ map: "map.tmj", formerly: "yard" }));
    const server = await serve(folder, { data });
    assert.deepEqual(itemsOf(await server.join("ann", { token: ann.token })), []);
    assert.deepEqual(lootIn((await server.room()).zone), ["gem", "gem"]);
  });

  it("keeps a dead boss dead and its loot on the ground, though the content was edited", async () => {
    const between = ({ folder }) => {
      const file = `${folder}/zones/here/zone.lpml`;
      const zone = JSON.parse(readFileSync(file, "utf8"));
      writeFileSync(file, JSON.stringify({ ...zone, spawns: [{ npc: "ogre", at: [9, 9], count: 2 }, zone.spawns[0]] }));
    };
    const { rejoin, zone } = await restartAfter(killBoss, { between });
    await rejoin.ann();
    assert.deepEqual([...zone.population.npcs.keys()], ["ogre#1", "ogre#2"]);
    assert.deepEqual(lootIn(zone), ["crown"]);
  });

  for (const damage of ["'[\"H4sI\"]'", "'nonsense'", "substr(data, 1, 200) || 'AAAA' || substr(data, 205)"])
    it(`reports a snapshot that has become ${damage}, and loses no character, death or drop`, async () => {
      const errors = [];
      const logger = { debug() {}, info() {}, trace() {}, warn() {}, error: (line) => errors.push(line) };
      const between = ({ data }) =>
        inSave(data, (db) => db.exec(`update zone_facts set data = ${damage} where key = 'snapshot'`));
      const { rejoin, zone } = await restartAfter(killBoss, { between, logger });
      assert.deepEqual(itemsOf(await rejoin.ann()), ["gem", "gem"]);
      assert.deepEqual([...zone.population.npcs.keys()].sort(), ["clerk#1", "ogre#1"]);
      assert.deepEqual(lootIn(zone), ["crown"]);
      assert.equal(errors.length, 1);
      assert.match(errors[0], /The zone here opens as after a crash, because its snapshot is damaged: \w/);
    });

  for (const path of ["npc.id", "npc.health", "npc.parts.bag.items", "spawn.where", "home"])
    it(`reports a post that has lost its ${path}, and opens with the rest`, async () => {
      const errors = [];
      const logger = { debug() {}, info() {}, trace() {}, warn() {}, error: (line) => errors.push(line) };
      const damage = `delete from zone_facts where key = 'snapshot';
        update zone_facts set data = json_remove(data, '$[0].${path}') where key like 'post %' and data like '%clerk%'`;
      const play = async (server, ann) => {
        await killBoss(server, ann);
        await ann.command("give gem to clerk");
        await server.advance(1);
      };
      const between = ({ data }) => inSave(data, (db) => db.exec(damage));
      const { rejoin, zone } = await restartAfter(play, { between, logger });
      await rejoin.ann();
      assert.deepEqual([...zone.population.npcs.keys()].sort(), ["clerk#1", "ogre#1"]);
      assert.equal(errors.length, 1);
      assert.match(errors[0], /The saved "post 3" of the zone here is damaged/);
    });

  it("never takes up a snapshot that is older than a character", async () => {
    const { server, rejoin, data } = await restartAfter(killBoss);
    const hasSnapshot = () => inSave(data, (db) => db.prepare("select 1 from zone_facts where key = 'snapshot'").all());
    assert.equal(hasSnapshot().length, 1);
    const ann = await rejoin.ann();
    await ann.command("take crown");
    await server.settle();
    assert.deepEqual(itemsOf(ann), ["gem", "gem", "crown"]);
    assert.equal(hasSnapshot().length, 0);
  });

  it("shows an onlooker a death only once it is saved", async () => {
    const data = tempFolder();
    const server = await serve(PLAN, { data });
    const [bob, room] = [await server.join("bob"), await server.room()];
    const other = new Database(`${data}/save.db`, { timeout: 5000 });
    other.exec("begin immediate");
    const frames = [];
    const [client] = room.clients;
    const { send } = client.ref;
    client.ref.send = (...args) => frames.push(args[0]) && send.apply(client.ref, args);
    room.act(() => room.zone.spawner.dismiss(room.zone.population.get("boss#1")));
    const sentBeforeSaving = frames.length;
    other.exec("rollback");
    other.close();
    await server.settle();
    assert.deepEqual([sentBeforeSaving, bob.room.state.npcs.has("boss#1")], [0, false]);
  });
});
