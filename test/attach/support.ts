import assert from "node:assert/strict";
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { afterTest } from "../support/cleanup.js";
// Loaded before the console is watched, because it prints a notice.
import "@colyseus/testing";
import { attachNpcs, ZoneState } from "../../server/index.js";
import { testRoom } from "../../server/testing/index.js";
import { field } from "../support/worlds.js";

export const Secret = schema({ word: t.string() });
export const HostState = schema({ score: t.number(), secrets: t.map(Secret).view(), world: t.ref(ZoneState) });

export const ALWAYS_HIT = { rules: { minHitChance: 100, maxHitChance: 100 } };
export const BITER = { name: "biter", isAggressive: true, damage: 10 };

/** A field of 40 by 20 with each NPC at its `at`. */
export function plan(npcs = {}, rest = {}) {
  const placed = Object.entries(npcs).filter(([, { at }]) => at);
  return {
    grid: field(40, 20),
    npcs: Object.fromEntries(Object.entries(npcs).map(([id, { at, ...keys }]) => [id, { name: id, ...keys }])),
    spawns: placed.map(([npc, { at }]) => ({ npc, at })),
    ...rest,
  };
}

export const ownHealth = (room) => ({ health: (client) => room.playerOf(client).hp });

export const ownInventory = (room) => ({
  inventory: {
    contents: (client) => room.playerOf(client).bag,
    change(client, item, count) {
      const { bag } = room.playerOf(client);
      bag[item] = (bag[item] ?? 0) + count;
      assert.ok(bag[item] >= 0, `${item} went below 0`);
      if (bag[item] === 0) delete bag[item];
    },
  },
});

/** A game whose players are what they join with. Each of `extras` gives more options, from the room. */
export const hostRoom = (content, ...extras) =>
  class extends Room {
    autoDispose = false;
    state = new HostState({ score: 0, world: new ZoneState() });
    players = new Map();

    onCreate(options) {
      const more = extras.map((extra) => (typeof extra === "function" ? extra(this, options) : extra));
      const position = (client) => this.playerOf(client);
      this.npcs = attachNpcs(this, Object.assign({ content, state: this.state.world, position }, ...more));
    }

    onJoin(client, options) {
      this.players.set(client.sessionId, { x: 5, y: 5, hp: 100, bag: {}, ...options });
    }

    onLeave(client) {
      this.players.delete(client.sessionId);
    }

    playerOf({ sessionId }) {
      return this.players.get(sessionId);
    }
  };

/**
 * Call inside `describe`. Returns a function that starts a room, which is closed after the test. A warning from the
 * state's decoder or an error in the log fails the test, unless the test takes it with `logged()`.
 */
export function useRooms() {
  const original = { warn: console.warn, error: console.error };
  const complaints = [];
  const complain = (...parts) => complaints.push(parts.join(" "));
  const logger = { debug() {}, info() {}, trace() {}, warn: complain, error: complain };
  let game;

  beforeEach(() => {
    Object.assign(console, { warn: complain, error: complain });
    afterTest(() => {
      Object.assign(console, original);
      game = undefined;
      assert.deepEqual(complaints.splice(0), []);
    });
    afterTest(() => game?.close());
  });

  return async (RoomClass, options) => {
    await game?.close();
    game = undefined;
    game = await testRoom(RoomClass, { logger, ...options }).catch((error) => {
      // Colyseus has logged it too.
      complaints.length = 0;
      throw error;
    });
    const { room } = game;
    return Object.assign(game, {
      npcs: room.npcs,
      logged: () => complaints.splice(0),
      /** The events of one type from now on. */
      heard(type) {
        const events = [];
        room.npcs.on(type, (event) => events.push(event));
        return events;
      },
      /** A player as the SDK, the room and the game each know them. */
      async enter(options, into = room) {
        const sdk = await this.join(options, into);
        const id = sdk.sessionId;
        return { id, sdk, world: sdk.state.world, client: into.clients.get(id), player: into.players.get(id) };
      },
    });
  };
}

export const keys = (map) => [...map.keys()].sort();

export const tileOf = ({ npcs }, { id }) => {
  const position = npcs.actor(id)?.position;
  return position && [position.x, position.y];
};

/** Resolves once the room has let a client go for good. */
export async function leave(room, { sdk }) {
  const gone = new Promise((resolve) => room._events.once("leave", resolve));
  await sdk.leave();
  await gone;
}
