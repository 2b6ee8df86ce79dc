import { setImmediate as nextTurn } from "node:timers/promises";
import { Saver } from "../../server/rooms/persistence/saver.js";
import { WorldVariables } from "../../server/rooms/persistence/world-variables.js";
import { listenersTo } from "../../server/sim/core/variables.js";
import { fillBag, recordOfBag } from "../../server/sim/features/items/bag.js";
import { Character } from "../../server/sim/features/players/character.js";
import { Zone } from "../../server/sim/zone.js";
import { openDatabase } from "../../server/store/database.js";
import { readVariables, ZoneSave } from "../../server/store/zone-save.js";
import { afterTest } from "./cleanup.js";

/**
 * Zones on one database and one clock, in one process or each in its own, with the delays in a test's hands. Each has a
 * player of the zone's name, at its tile in `tiles`. Of a zone, only that player's bag is saved.
 */
export async function twoZones(content, tiles, { processes = 2 } = {}) {
  const db = await openDatabase(":memory:");
  afterTest(() => db.destroy());
  const ids = Object.keys(tiles);
  /** Each zone's commit, and the news between processes, until they are let through. */
  const waiting = Object.fromEntries([...ids, "news"].map((id) => [id, []]));
  const [rooms, refusals] = [{}, []];
  let [now, queries] = [0, 0];

  const track = (query) => {
    queries++;
    return query.finally(() => queries--);
  };
  const all = Array.from(
    { length: processes },
    () => new WorldVariables((keys) => track(readVariables(db, keys)), processes > 1),
  );
  for (const sender of all)
    sender.saved.on((keys) => {
      for (const other of all) if (other !== sender) waiting.news.push(() => other.refreshSoon(keys));
    });

  async function open(id) {
    const variables = all[ids.indexOf(id) % processes];
    const { save, facts, itemsMade } = await ZoneSave.take(db, id);
    await variables.refresh();
    const options = { id, seed: 1, worldVariables: variables.values, itemsMade: new Map([[id, itemsMade]]) };
    const zone = new Zone(content, options);
    const character = Object.assign(new Character(id, id), { at: { x: tiles[id][0], y: tiles[id][1] } });
    let [number, saved] = [0, facts[0]?.data];
    if (saved) fillBag(Object.assign(character, { level: 1 }).bag, JSON.parse(saved), content.items);
    const collect = (assignments) => {
      const bag = JSON.stringify(recordOfBag(character.bag));
      if (bag === saved && assignments.length === 0) return undefined;
      saved = bag;
      const counts = { number: ++number, time: now, itemsMade: zone.inventories.madeCount };
      return { ...counts, characters: [], facts: new Map([["bag", bag]]), assignments };
    };
    const write = (commit) => new Promise((resolve) => waiting[id].push(() => resolve(track(save.write(commit)))));
    const context = { variables, failingSaves: new Set(), meters: { saved() {} } };
    const saver = new Saver({ zone: id, write }, zone.memory, collect, context);
    afterTest(() => {
      saver.abandon();
      for (const finish of waiting[id].splice(0)) finish();
      return saver.flush();
    });
    saver.refused.on((reason) => {
      refusals.push(reason);
      close(id);
    });
    zone.enter(character, now);
    rooms[id] = { zone, saver, character };
  }

  function close(id) {
    listenersTo(rooms[id].zone.worldVariables).delete(rooms[id].zone);
    delete rooms[id];
  }

  async function rest() {
    do {
      for (const { zone, saver } of Object.values(rooms)) {
        zone.advanceTo(now);
        saver.start();
      }
      await nextTurn();
    } while (queries > 0 || Object.values(rooms).some(({ zone }) => zone.kernel.scheduler.nextUrgent(10) === now));
  }

  /** Lets through what waits in these queues now. */
  async function deliver(...names) {
    for (const name of names) {
      for (const send of waiting[name].splice(0)) send();
      await rest();
    }
  }

  /** Delivers until nothing is left, and opens again any zone that was refused. */
  async function settle(...names) {
    const queues = names.length > 0 ? names : Object.keys(waiting);
    if (names.length === 0) for (const id of ids) if (!rooms[id]) await open(id);
    await rest();
    const { length } = refusals;
    while (queues.some((name) => waiting[name].length > 0)) await deliver(...queues);
    if (refusals.length > length) await settle(...names);
  }

  await settle();
  return {
    ...{ db, rooms, refusals, deliver, settle },
    /** As `kill -9`: its waiting commit is lost, and nothing opens it until the next `settle()`. */
    kill(id) {
      waiting[id].length = 0;
      const { saver } = rooms[id];
      saver.flush = async () => {};
      close(id);
    },
    loseNews: () => waiting.news.splice(0),
    async command(id, line) {
      const outcome = rooms[id]?.zone.command(id, line);
      await rest();
      return outcome;
    },
    async advance(seconds) {
      for (const end = now + Math.round(seconds * 100) * 10; now < end; ) {
        now = Math.min(end, now + 100);
        for (const { zone } of Object.values(rooms)) zone.advanceTo(now);
      }
      await rest();
    },
    zonesOf: (npc) => ids.filter((id) => rooms[id]?.zone.population.npcs.has(npc)),
    variables: async () => Object.fromEntries(await readVariables(db)),
    /** The kinds of item in all the saved bags. */
    async savedItems() {
      const rows = await db.selectFrom("zone_facts").select("data").execute();
      return rows.flatMap(({ data }) => JSON.parse(data).items.map(({ kind }) => kind)).sort();
    },
  };
}
