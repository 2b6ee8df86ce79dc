import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { field, SURE_HITS, worldFolder } from "./worlds.js";

/**
 * Three zones in a row, `here`, `road` and `farm`, each 21 tiles wide with doors at the ends of row 5.
 * The world begins on Monday at midnight, and a minute takes a second.
 */
export const villageFolder = (npcs, { world, rules, player, zones, ...plan } = {}) =>
  worldFolder({
    rows: field(21, 11),
    start: [[10, 9]],
    doors: { east: { at: [20, 5], to: "road/west" } },
    ...plan,
    places: { bed: [2, 5], inn: [10, 1, 5, 3], ...plan.places },
    zones: {
      road: {
        rows: field(21, 11),
        start: [[10, 9]],
        doors: { west: { at: [0, 5], to: "here/east" }, east: { at: [20, 5], to: "farm/west" } },
      },
      farm: {
        rows: field(21, 11),
        start: [[10, 9]],
        places: { barn: [8, 5] },
        doors: { west: { at: [0, 5], to: "road/east" } },
      },
      ...zones,
    },
    world: { "start time": "00:00", player, rules: { ...SURE_HITS, ...rules }, ...world },
    npcs,
  });

/** From bed to barn is 46 tiles, which takes 11.5 minutes. */
export const FARMER = {
  greeting: "Morning.",
  routine: [
    { at: "here/bed", from: "22:00", until: "01:00", do: "sleep" },
    { at: "farm/barn", from: "02:00", until: "05:00", do: "milk cows" },
    { at: "inn", from: "06:00" },
  ],
};

export function village(npcs = { hob: FARMER }, { seed, ...plan } = {}) {
  const dir = villageFolder(npcs, plan);
  const content = loadContent(dir);
  const world = testWorld(content, { seed });
  const zonesOf = (id = "hob#1") =>
    [...content.zones.keys()].filter((zone) => world.zone(zone).population.npcs.has(id));
  return {
    ...{ dir, content, world, zonesOf },
    /** Advances to a time of the first day, or with `day` of a later one. */
    until(time, day = 0) {
      const [hours, minutes] = time.split(":").map(Number);
      world.advance(day * 1440 + hours * 60 + minutes - world.now);
    },
    watchAll: () => [...content.zones.keys()].map((zone) => world.watch(zone)),
    /** The zone, and the position as a client would draw it. */
    place(id = "hob#1") {
      const [zone] = zonesOf(id);
      return zone && [zone, ...drawnAt(world.zone(zone), world.npc(id, zone))];
    },
  };
}

export function drawnAt({ kernel, space }, { tile, cameFrom, steppedAt, readyAt }) {
  const share = kernel.now >= readyAt ? 1 : (kernel.now - steppedAt) / (readyAt - steppedAt);
  const [from, to] = [cameFrom, tile].map((each) => space.terrain.spot(each));
  return ["x", "y"].map((axis) => Math.round((from[axis] + (to[axis] - from[axis]) * share) * 100) / 100);
}
