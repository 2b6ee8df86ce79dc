import assert from "node:assert/strict";
import { matchMaker, setDevMode } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { ZoneState } from "../../server/index.js";
import { followNpcs } from "../../server/protocol/index.js";
import { afterTest } from "../support/cleanup.js";
import { HostState, hostRoom, keys, plan, useRooms } from "./support.js";

const CONTENT = plan({ cook: { at: [6, 5] }, rat: { at: [8, 5] }, bat: { at: [9, 5] }, boss: {} });
const Nested = schema({ level: t.ref(HostState) });
const Extended = ZoneState.extend({ score: t.number() });

/** Each makes a room's state, and finds its NPCs and the holder of its score. */
const LAYOUTS = {
  "a field of the state": [() => new HostState({ world: new ZoneState() }), (state) => [state.world, state]],
  "a field of a field": [
    () => new Nested({ level: new HostState({ world: new ZoneState() }) }),
    ({ level }) => [level.world, level],
  ],
  "the state itself": [() => new Extended(), (state) => [state, state]],
};

describe("attachNpcs in devMode, when a file is saved", () => {
  const start = useRooms();

  async function play(RoomClass) {
    const game = await start(RoomClass);
    setDevMode(true);
    afterTest(() => setDevMode(false));
    const first = await game.createRoom();
    const now = { game, room: first, ann: await game.join({}, first) };
    /** As the Vite plugin does. */
    const save = async () => {
      Object.assign(now.ann.reconnection, { enabled: true, minUptime: 0 });
      const hasReconnected = new Promise((resolve) => now.ann.onReconnect.once(resolve));
      await matchMaker.hotReload();
      await hasReconnected;
      now.ann.reconnection.enabled = false;
      now.room = matchMaker.getLocalRoomById(first.roomId);
      await game.settle();
    };
    return Object.assign(now, { save });
  }

  for (const [layout, [makeState, partsOf]] of Object.entries(LAYOUTS))
    it(`keeps wounds and deaths, and goes on showing NPCs in ${layout}`, async () => {
      const session = await play(
        class extends hostRoom(CONTENT, (room) => ({ state: partsOf(room.state)[0] })) {
          state = makeState();
        },
      );
      const { game } = session;
      partsOf(session.room.state)[1].score = 7;
      session.room.npcs.hurt("rat#1", 30);
      session.room.npcs.kill("bat#1");
      for (const health of [70, 60]) {
        await game.settle();
        await session.save();
        const [world, { score }] = partsOf(session.ann.state);
        assert.deepEqual([keys(world.npcs), world.npcs.get("rat#1").health, score], [["cook#1", "rat#1"], health, 7]);
        session.room.npcs.hurt("rat#1", 10);
        await game.settle();
        assert.equal(world.npcs.get("rat#1").health, health - 10);
      }
      session.room.npcs.despawn("cook#1");
      await game.settle();
      assert.deepEqual(keys(partsOf(session.room.state)[0].npcs), ["rat#1"]);
    });

  it("keeps what a player has, and spawns nothing twice", async () => {
    const session = await play(
      class extends hostRoom(CONTENT) {
        onCreate(options) {
          super.onCreate(options);
          this.boss = this.npcs.spawn("boss", { x: 10, y: 10 }).id;
        }
      },
    );
    const player = () => session.room.npcs.zone.population.players.get(session.ann.sessionId);
    session.room.npcs.act(() => session.room.npcs.zone.setVariable(player(), "favours", 3));
    const later = session.room.npcs.spawn("boss", { x: 12, y: 10 }).id;
    await session.save();
    await session.save();
    const bosses = session.room.npcs.all().filter(({ kind }) => kind === "boss");
    assert.deepEqual(bosses.map(({ id }) => id).sort(), [later, session.room.boss].sort());
    assert.equal(session.room.npcs.zone.getVariable(player(), "favours"), 3);
  });

  it("has a client that follows NPCs take up their clock and events again", async () => {
    const session = await play(hostRoom(CONTENT));
    const { game, ann } = session;
    const deaths = [];
    let clock;
    followNpcs(ann, ({ type, who }) => type === "died" && deaths.push(who)).then((given) => {
      clock = given;
    });
    while (!clock) await game.settle();
    await game.advance(120);
    await session.save();
    for (let patch = 0; patch < 3; patch++) await game.settle();
    assert.ok(Math.abs(clock.now() - session.room.npcs.now()) < 60_000);
    session.room.npcs.kill("rat#1");
    await game.settle();
    assert.deepEqual(deaths, ["rat#1"]);
  });

  it("leaves the game its own hooks, whenever it assigns them", async () => {
    const session = await play(
      class extends hostRoom(CONTENT) {
        onCreate(options) {
          super.onCreate(options);
          this.onRestoreRoom = (cached) => {
            this.cached = cached;
          };
        }

        onCacheRoom() {
          return { id: this.roomId };
        }
      },
    );
    await session.save();
    assert.deepEqual(session.room.cached, { id: session.room.roomId });
    assert.equal(session.ann.state.world.npcs.size, 3);
  });
});
