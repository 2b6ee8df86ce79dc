// Two servers in one run, with real clients that do the same things on both.
import { randomInt } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { joinAttached, joinPlainRoom, joinPopulace, stopDecoding } from "./clients.mjs";
import { measureNode, measurePopulace, median, readFile, report } from "./harness.mjs";
import { byClicks } from "./play.mjs";
import { Tally } from "./tally.mjs";
import { seeded } from "./world.mjs";

const { env } = process;
export const SEED = Number(env.SEED ?? randomInt(2 ** 31));
const ROUNDS = Number(env.ROUNDS ?? 1);
export const WINDOW = { warmSeconds: Number(env.WARM_SECONDS ?? 40), seconds: Number(env.SECONDS ?? 60) };
/** Only the server under test is run. */
export const IS_ALONE = Boolean(env.ALONE);
/** Node's flags for the server under test, such as `--cpu-prof`. */
export const SERVER_FLAGS = env.SERVER_FLAGS?.split(" ").filter(Boolean) ?? [];
/** Past this many, clients would take the server's share of the machine, so the rest do not decode. */
const MOST_WATCHERS = 100;
const SETTING_OUT_MS = 2000;

const measureRoom = (file, dir, options) =>
  measureNode((port) => [fileURLToPath(new URL(file, import.meta.url)), dir, port], options);

/** A world's `ownDir` is for Populace, if it is to read other files than the plain room can. */
export const SIDES = {
  plain: { join: joinPlainRoom, measure: ({ dir }, options) => measureRoom("server.mjs", dir, options) },
  attached: { join: joinAttached, measure: ({ dir }, options) => measureRoom("attached-server.mjs", dir, options) },
  populace: { join: joinPopulace, measure: ({ dir, ownDir = dir }, options) => measurePopulace(ownDir, options) },
};

/** Every start tile of `world.dir` gets a player, who stands unless `world.play` is a way of walking. */
export async function measureSide({ join, measure }, world, { onWarm, ...options } = {}) {
  const { start, view } = readFile(world.dir, "zones/field/zone.lpml");
  const { width, height, layers } = readFile(world.dir, "zones/field/map.tmj");
  const ground = { width, height, walls: layers.find(({ name }) => name === "collisions").data, range: world.range };
  const [tally, playing, seeds] = [new Tally(), new AbortController(), seeded(SEED)];
  const { signal } = playing;
  setMaxListeners(0, signal);
  const players = [];
  const isWatching = (index) => index % Math.ceil(start.length / MOST_WATCHERS) === 0;

  async function connect(url, index) {
    const player = await join(url, index);
    if (!isWatching(index)) stopDecoding(player);
    // Play begins when all are in, or a thousand would have to join a busy server one by one.
    if (players.push(player) === start.length) players.forEach(begin);
    return player;
  }

  function begin(player, index) {
    if (isWatching(index)) tally.watch(player, view, signal);
    // Raw outputs of one generator would give every player the same draws, each one place on.
    const below = seeded(Math.imul(seeds(2 ** 32) ^ index, 0x9e3779b1));
    const [x, y] = start[index];
    const part = { start: { x, y }, ground, below, tally: isWatching(index) && tally, signal };
    // Players who kept time with each other would share the server's wake-ups.
    void delay(below(SETTING_OUT_MS)).then(() => signal.aborted || world.play?.(player, part));
  }

  async function count(server) {
    tally.reset();
    const more = await onWarm?.(server);
    return async () => {
      const figures = { ...tally.figures(), ...(await more?.()) };
      playing.abort();
      return figures;
    };
  }

  const given = { players: start.length, connect, onWarm: count, ...WINDOW, ...options };
  return measure(world, given).finally(() => playing.abort());
}

/**
 * Runs `ours` and `theirs` at the same time, so that both meet the same noise, or `inTurn` if they would compete for the
 * cores. Resolves to the medians of each one's figures, and to a function that reports one figure of both.
 */
export async function sideBySide(ours, theirs, { inTurn } = {}) {
  const other = IS_ALONE ? async () => ({}) : theirs;
  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push(inTurn ? [await ours(), await other()] : await Promise.all([ours(), other()]));
  const [our, their] = [0, 1].map((side) => {
    const medianOf = (name) => [name, median(rounds.map((round) => round[side][name]))];
    return Object.fromEntries(Object.keys(rounds[0][side]).map(medianOf));
  });
  return { our, their, show: (label, name, target) => report(label, our[name], their[name], target) };
}

/** `targets` are the most that each ratio may be. Those of CPU and bytes go in the plot. */
export function reportCosts(title, { show }, { cpu, firstCpu, bytes, memory }) {
  const plotted = (what, atMost) => atMost && { atMost, headline: `${title}: ${what}` };
  show("CPU, ms a second", "cpuMsPerSecond", plotted("CPU", cpu));
  show("CPU in the first 20 seconds", "firstCpuMsPerSecond", plotted("early CPU", firstCpu));
  show("bytes a second to each client", "bytesPerClientPerSecond", plotted("bytes", bytes));
  show("resident memory, MB", "rssMB", plotted("memory", memory));
}

/** Play must be as lively as on the other side, give or take chance. */
export function reportPlay({ our, their, show }, { play }) {
  const alike = { atLeast: 0.85 };
  show("NPCs in a player's view", "inView", alike);
  show("share of them in mid-walk", "midWalk", alike);
  if (play) show("the same in their first half second in view", "newcomersMidWalk", alike);
  if (!Number.isNaN(our.walked)) show("share that walk within 10 seconds in view", "walked", { atLeast: 0.97 });
  if (play) show("a player's steps a second", "pace", alike);
  if (play === byClicks) show("share of players' walks that arrive in time", "arrivals", { atLeast: 0.9 });
  const busiest = Math.max(our.clientCpuMsPerSecond, their.clientCpuMsPerSecond ?? 0);
  console.log(`  (the clients used ${busiest} ms of CPU a second, and the machine's load was ${our.load})`);
}

export async function compare(title, world, targets, side = SIDES.populace) {
  console.log(`${title}: Populace / the plain room`);
  const results = await sideBySide(
    () => measureSide(side, world, { flags: SERVER_FLAGS }),
    () => measureSide(SIDES.plain, world),
  );
  reportCosts(title, results, targets);
  reportPlay(results, world);
}
