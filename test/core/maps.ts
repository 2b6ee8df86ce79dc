import assert from "node:assert/strict";
import { createNpcs } from "../../server/core/index.js";
import { afterTest } from "../support/cleanup.js";
import { SURE_HITS, worldFolder } from "../support/worlds.js";

/** A content folder for a plan whose NPCs may each say `at`. In its rows, `~` is water. */
export function mapFolder({ rows, npcs = {}, spawns = [], ...plan }) {
  const water = rows.flatMap((row, y) => [...row].flatMap((char, x) => (char === "~" ? [[x, y]] : [])));
  const kinds = Object.entries(npcs);
  return worldFolder({
    rows: rows.map((row) => row.replaceAll("~", "#")),
    collisions: { "see through": water },
    world: { rules: SURE_HITS },
    npcs: Object.fromEntries(kinds.map(([id, { at, patrol, ...keys }]) => [id, keys])),
    spawns: [...kinds.flatMap(([npc, { at, patrol }]) => (at ? { npc, at, patrol } : [])), ...spawns],
    ...plan,
  });
}

/** No body is in a wall that stops it, or on another's tile, and the map's counts agree. */
export function assertBodiesFit({ space, population }) {
  const { terrain } = space;
  const holders = new Map();
  for (const { id, x, y, size, moves, footprint, isPlayer } of population.everyone()) {
    for (let index = 0; index < size * size; index++) {
      const [column, row] = [x + (index % size), y + Math.floor(index / size)];
      const tile = row * terrain.width + column;
      assert.ok(column < terrain.width && row < terrain.height, `${id} is off the map`);
      const passable = { walk: ["open"], fly: ["open", "seeThrough"], phase: ["open", "seeThrough", "wall"] }[moves];
      assert.ok(passable.includes(terrain.kindAt(tile)), `${id} is in a wall at ${column}, ${row}`);
      if (!footprint) continue;
      const others = holders.get(tile) ?? [];
      assert.ok(
        others.every((other) => other.isPlayer && isPlayer),
        `${id} overlaps ${others[0]?.id}`,
      );
      holders.set(tile, [...others, { id, isPlayer, footprint }]);
    }
  }
  const counted = (tile) => (holders.get(tile) ?? []).reduce((sum, { footprint }) => sum + footprint, 0);
  const wrong = space.occupancy.cells.findIndex((cell, tile) => (cell & ~7) !== counted(tile));
  assert.equal(wrong, -1, "a tile's count is wrong");
}

/** `createNpcs` on a `mapFolder`. `pass` checks every body after every update. */
export function onMap(plan, options = {}) {
  const npcs = createNpcs({ content: typeof plan === "string" ? plan : mapFolder(plan), seed: 1, ...options });
  afterTest(() => npcs.close());
  return Object.assign(npcs, {
    body: (id) => npcs.act(() => npcs.zone.population.get(id)),
    tileOf: (id) => [npcs.body(id).x, npcs.body(id).y],
    heard(type) {
      const events = [];
      npcs.on(type, (event) => events.push(event));
      return events;
    },
    pass(seconds, each = () => {}) {
      for (let step = 0; step < seconds * 10; step++) {
        npcs.update(100);
        assertBodiesFit(npcs.zone);
        each();
      }
    },
  });
}
