// Fields of wandering NPCs: beside the plain room, and beside a smaller field.
import { once } from "node:events";
import { makeWorld, readFile, report, writeFiles } from "./harness.mjs";
import { byClicks, byKeys } from "./play.mjs";
import {
  compare,
  measureSide,
  reportCosts,
  reportPlay,
  SEED,
  SERVER_FLAGS,
  SIDES,
  sideBySide,
} from "./side-by-side.mjs";

const LARGE = { size: 400, npcs: 10_000, players: 100 };
const SMALL = { size: 96, npcs: 600, players: 40 };
const HUGE = { size: 1265, npcs: 100_000, players: 1000 };

const field = (shape, play) => ({ dir: makeWorld({ ...shape, seed: SEED }), range: shape.range, play });

export const walking = () =>
  compare("10,000 NPCs, 100 walking", field(LARGE, byClicks), { cpu: 0.25, bytes: 0.6, memory: 1.3 });

export const small = () => compare("600 NPCs, 40 walking", field(SMALL, byClicks), { cpu: 0.5, bytes: 0.6 });

export const keys = () => compare("600 NPCs, 40 holding keys", field(SMALL, byKeys), { cpu: 0.5 });

export const standing = () =>
  compare("10,000 NPCs, 100 standing", field(LARGE), { cpu: 0.1, firstCpu: 0.2, bytes: 0.5 });

export const attached = () =>
  compare("attachNpcs, 10,000 NPCs, 100 walking", field(LARGE, byClicks), { cpu: 0.4 }, SIDES.attached);

/** Everyone is in view of everyone else, wherever they are. */
export function plaza() {
  const { dir } = field({ size: 45, npcs: 500, players: 200 });
  writeFiles(dir, { "zones/field/zone.lpml": { ...readFile(dir, "zones/field/zone.lpml"), view: 64 } });
  return compare("500 NPCs, 200 standing, all in sight", { dir }, { cpu: 0.5 });
}

/** In both worlds the players keep to a square from which no edge can be seen, so they see and meet as much. */
export async function sparse() {
  const title = "100,000 NPCs / 1,000, with 10 walking";
  console.log(title);
  const few = { players: 10, range: 94 };
  const [huge, tiny] = [HUGE, { size: 126, npcs: 1000 }].map((shape) => field({ ...shape, ...few }, byClicks));
  const results = await sideBySide(
    () => measureSide(SIDES.populace, huge, { flags: SERVER_FLAGS }),
    () => measureSide(SIDES.populace, tiny),
  );
  reportCosts(title, results, { cpu: 1.5 });
  reportPlay(results, huge);
}

async function timePauses(server) {
  async function read() {
    server.kill("SIGUSR2");
    return { longestPause: Number(await once(server.stdio[3], "data")) };
  }
  await read();
  return read;
}

export async function scale() {
  const title = "100,000 NPCs, 1,000 walking / a tenth";
  console.log(title);
  const [huge, tenth] = [field(HUGE, byClicks), field(LARGE, byClicks)];
  // Timing the pauses costs a little CPU. On the smaller side too, it would flatter the ratio.
  const flags = [...SERVER_FLAGS, "--import", new URL("longest-pause.mjs", import.meta.url).href];
  const results = await sideBySide(
    () => measureSide(SIDES.populace, huge, { flags, onWarm: timePauses }),
    () => measureSide(SIDES.populace, tenth),
    { inTurn: true },
  );
  reportCosts(title, results, { cpu: 11 });
  const headline = "100,000 NPCs: longest pause / 50 ms";
  report("longest pause, ms / 50", results.our.longestPause, 50, { atMost: 1, headline });
  reportPlay(results, huge);
}
