// People with routines: what sleeping, waking and a rush hour cost.

import { loadContent } from "populace";
import { connect } from "populace/client";
import { Character } from "../dist/server/sim/features/players/character.js";
import { Zone } from "../dist/server/sim/zone.js";
import { cpuMs, makeWorld, measurePopulace, median, readFile, report, writeFiles } from "./harness.mjs";

const SIZE = 192;
const DAY_MS = 1_440_000;
/** The time between a busy room's updates. */
const TICK_MS = 50;

/** In each of some towns, a thousand people go from four quarters to work at one moment, and home at another. */
function writeTowns(towns) {
  const dir = makeWorld({ size: SIZE, npcs: 0, players: 1 });
  const field = readFile(dir, "zones/field/zone.lpml");
  const corners = [4, 148].flatMap((x) => [4, 148].map((y) => [x, y, 40, 40]));
  const places = { work: [66, 66, 60, 60], ...Object.fromEntries(corners.map((box, index) => [`home${index}`, box])) };
  // A door on the start tile leads through each town, and back to the empty field.
  const doorTo = (town) => ({ onward: { at: field.start[0], to: town < towns ? `town${town}` : "field" } });
  writeFiles(dir, { "zones/field/zone.lpml": { ...field, doors: doorTo(0) } });
  for (let town = 0; town < towns; town++) {
    const spawns = corners.map((_, index) => ({ npc: `folk${town}x${index}`, area: "work", count: 250 }));
    writeFiles(dir, {
      [`zones/town${town}/zone.lpml`]: {
        ...field,
        map: `../field/${field.map}`,
        places,
        spawns,
        doors: doorTo(town + 1),
      },
    });
    for (const [index, { npc }] of spawns.entries()) {
      const routine = [
        { at: `town${town}/home${index}`, from: "20:00" },
        { at: `town${town}/work`, arrive: "9:00", from: "10:00", do: "toil" },
      ];
      writeFiles(dir, { [`npcs/${npc}.lpml`]: { name: "worker", routine } });
    }
  }
  return dir;
}

function cpuOf(work) {
  const start = cpuMs();
  work();
  return cpuMs() - start;
}

function timeOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The zone is woken once, left, and woken again after `sleep`, always at 9:30 with everyone on their way. */
function wakeAfter(content, sleep) {
  const zone = new Zone(content, { id: "town0", seed: 1, worldVariables: new Map() });
  const halfPastNine = 365 * DAY_MS + 90_000;
  zone.enter(new Character("ann", "town0"), halfPastNine - sleep);
  zone.leave("ann");
  const cost = cpuOf(() => zone.enter(new Character("ann", "town0"), halfPastNine));
  if ([...zone.population.npcs.values()].filter(({ walk }) => walk).length !== 1000)
    throw new Error("not everyone is walking");
  return cost;
}

function longestTick(content) {
  const zone = new Zone(content, { id: "town0", seed: 1, worldVariables: new Map() });
  zone.enter(new Character("ann", "town0"), 0);
  let setOff = 0;
  zone.kernel.events.on("walked", ({ t }) => (setOff += Number(t === 60)));
  const ticks = Array.from({ length: 130_000 / TICK_MS }, (_, tick) =>
    timeOf(() => zone.advanceTo((tick + 1) * TICK_MS)),
  );
  if (setOff !== 1000) throw new Error(`${setOff} set off at once, not 1000`);
  return Math.max(...ticks);
}

/** A player walks through every town, and then stands in the field. */
async function costOnceAsleep(dir) {
  const visitAll = async (url) => {
    const game = await connect(url);
    do {
      await game.command("enter");
      await game.sync();
    } while (game.room.state.zone !== "field");
    return game;
  };
  return (await measurePopulace(dir, { players: 1, warmSeconds: 30, seconds: 20, connect: visitAll })).cpuMsPerSecond;
}

export default async function people() {
  console.log("People with routines");
  const [crowded, empty] = [writeTowns(10), writeTowns(0)];
  const content = loadContent(crowded);
  const rounds = Array.from({ length: 9 }, () => [365 * DAY_MS, 60_000].map((sleep) => wakeAfter(content, sleep)));
  report(
    "waking 1,000 after a year / a minute, CPU ms",
    ...[0, 1].map((index) => median(rounds.map((round) => round[index]))),
    { atMost: 1.25 },
  );
  report(
    "the longest tick as 1,000 set off at once / a tick, ms",
    median([1, 2, 3].map(() => longestTick(content))),
    TICK_MS,
    { atMost: 1 },
  );

  const [many, none] = [await costOnceAsleep(crowded), await costOnceAsleep(empty)];
  report("1 + CPU ms a second, 10,000 asleep / none", 1 + many, 1 + none, { atMost: 1.25 });
}
