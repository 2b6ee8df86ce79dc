import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { ZoneRoom } from "../../server/rooms/zone-room.js";
import { pageOf } from "../editor/live-support.js";
import { itemsOf } from "../support/processes.js";
import { SAVED_WORLD, tallyOf } from "../support/saved-world.js";
import { afterHook, cut, useServers } from "../support/servers.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Not through `server.room`, which would keep it in memory. */
const roomOf = (game) => matchMaker.getLocalRoomById(game.room.roomId);
const loadedZones = async () => (await matchMaker.query()).map(({ metadata }) => metadata.zone).sort();

async function go(server, game, line) {
  await game.command(line);
  await server.advance(1);
}

async function seatFor({ url }, name) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ name }) };
  return (await (await fetch(`${url}/api/join`, request)).json()).seat;
}

describe("a zone that has slept for five minutes", () => {
  const serve = useServers();

  /** Rooms are unloaded in the order of their opening, so once `last` has gone, all before it have been looked at. */
  async function sleepUntilGone(server, last) {
    await Promise.all([afterHook(last, "onDispose"), server.advance(311)]);
  }

  /** Ann has left the first zone, and then the game from the second. */
  async function bothAsleep(server) {
    const ann = await server.join("ann");
    const here = roomOf(ann);
    await go(server, ann, "east");
    const wood = roomOf(ann);
    await ann.leave();
    return { here, wood, token: ann.token };
  }

  it("leaves memory no sooner, and is as it was when a player returns", async () => {
    const server = await serve(SAVED_WORLD);
    const ann = await server.join("ann");
    for (const line of ["say gem", "drop gem", "say count"]) await ann.command(line);
    const here = roomOf(ann);
    await server.advance(200);
    await go(server, ann, "east");
    await server.advance(290);
    assert.deepEqual([await loadedZones(), here.shutting], [["here", "wood"], undefined]);
    await Promise.all([afterHook(here, "onDispose"), server.advance(21)]);
    assert.deepEqual(await loadedZones(), ["wood"]);
    await go(server, ann, "enter west");
    assert.notEqual(ann.room.roomId, here.roomId);
    assert.deepEqual([ann.room.state.loot.size, await tallyOf(ann)], [1, "1 1 1"]);
  });

  it("is held by nothing, even after the editor has watched it, and leaves no timer", async () => {
    const server = await serve(SAVED_WORLD);
    const visit = async () => {
      const page = await pageOf(server);
      await page.look();
      await page.order({ do: "leave" });
      const { here, wood } = await bothAsleep(server);
      await sleepUntilGone(server, wood);
      return [here, here.zone, wood, wood.zone].map((held) => new WeakRef(held));
    };
    const held = await visit();
    for (let turn = 0; turn < 50 && held.some((each) => each.deref()); turn++) {
      await nextTurn();
      collectGarbage();
    }
    assert.deepEqual([held.map((each) => Boolean(each.deref())), server.clock.pending], [Array(4).fill(false), 0]);
  });

  it("seats a player who arrives while it is being written out in its next room", async () => {
    const server = await serve(SAVED_WORLD);
    const ann = await server.join("ann");
    await ann.command("say gem");
    const here = roomOf(ann);
    await ann.leave();
    const saved = here.saved.bind(here);
    let finishSaving;
    const saving = new Promise((resolve) => {
      finishSaving = resolve;
    });
    here.saved = () => saving.then(saved);
    await server.advance(311);
    while (!here.shutting) await nextTurn();
    const shut = here.shut.bind(here);
    // The arrival waits for the same save.
    here.shut = () => {
      finishSaving();
      return shut();
    };
    const again = await server.join("ann", { token: ann.token });
    assert.notEqual(again.room.roomId, here.roomId);
    assert.deepEqual([itemsOf(again), await loadedZones()], [["sword", "gem"], ["here"]]);
  });

  it("stays for a player who holds a seat", async () => {
    const server = await serve(SAVED_WORLD);
    const { here, wood } = await bothAsleep(server);
    const seat = await seatFor(server, "bob");
    await sleepUntilGone(server, wood);
    const room = await new Client(server.url).consumeSeatReservation(seat);
    room.onMessage("*", () => {});
    assert.deepEqual([room.roomId, (await room.request("hello")).id], [here.roomId, "bob"]);
    await room.leave();
  });

  it("stays for a player who may reconnect", async () => {
    const server = await serve(SAVED_WORLD);
    const { here, wood } = await bothAsleep(server);
    const seat = await seatFor(server, "bob");
    const client = new Client(server.url);
    const room = await client.consumeSeatReservation(seat);
    room.onMessage("*", () => {});
    await room.request("hello");
    room.reconnection.enabled = false;
    await Promise.all([afterHook(here, "onDrop"), cut({ room })]);
    await sleepUntilGone(server, wood);
    const again = await client.reconnect(room.reconnectionToken);
    again.onMessage("*", () => {});
    assert.deepEqual([again.roomId, (await again.request("hello")).id], [here.roomId, "bob"]);
    await again.leave();
  });

  it("stays while the editor watches it, and is opened again by the editor", async () => {
    const server = await serve(SAVED_WORLD);
    const [{ here, wood }, page] = [await bothAsleep(server), await pageOf(server)];
    const gone = afterHook(wood, "onDispose");
    for (let seconds = 0; seconds < 320; seconds += 8) {
      await page.look();
      await server.advance(8);
    }
    await gone;
    assert.deepEqual([await loadedZones(), here.zone.isAwake], [["here"], true]);
    await Promise.all([afterHook(here, "onDispose"), server.advance(620)]);
    assert.equal((await page.look()).counts.npcs, 1);
  });

  it("stays if a test or a game has asked for its room", async () => {
    const server = await serve(SAVED_WORLD);
    const { zone } = await server.room();
    await sleepUntilGone(server, (await bothAsleep(server)).wood);
    await server.join("bob");
    assert.deepEqual([...zone.population.players.keys()], ["bob"]);
  });

  it("stays while a game has a timer in it", async () => {
    const server = await serve(SAVED_WORLD);
    const { here, wood } = await bothAsleep(server);
    const cancel = here.act(() => here.zone.after(5000, () => {}));
    await sleepUntilGone(server, wood);
    assert.deepEqual(await loadedZones(), ["here"]);
    cancel();
    await Promise.all([afterHook(here, "onDispose"), server.advance(620)]);
  });

  it("stays until the timers of a subclass have run", async () => {
    const rung = [];
    class Belfry extends ZoneRoom {
      onCreate(options) {
        super.onCreate(options);
        if (options.zone === "here") this.clock.setTimeout(() => rung.push(options.zone), 500_000);
      }
    }
    const server = await serve(SAVED_WORLD, { room: Belfry });
    const { here, wood } = await bothAsleep(server);
    await sleepUntilGone(server, wood);
    await Promise.all([afterHook(here, "onDispose"), server.advance(620)]);
    assert.deepEqual(rung, ["here"]);
  });
});
