// How the benchmarks' players walk. Each way draws from `below`, so a player does the same on every server.
// Each goes on until `signal` aborts it.
import { setTimeout as delay } from "node:timers/promises";

export const STEP_MS = 200;
/** A player clicks on a tile this many steps away. */
const [SHORTEST, LONGEST] = [8, 20];

/** A tile to click on and the steps to it, within the square of side `range` at the middle of the map. */
function goalFrom({ x, y }, { width, height, walls, range = Infinity }, below) {
  const pointOf = (tile) => ({ x: tile % width, y: Math.floor(tile / width) });
  const isInRange = ({ x, y }) => Math.max(Math.abs(x - width / 2), Math.abs(y - height / 2)) <= range / 2;
  const steps = new Map([[y * width + x, 0]]);
  const far = [];
  for (const [tile, taken] of steps) {
    if (taken >= SHORTEST && isInRange(pointOf(tile))) far.push(tile);
    if (taken === LONGEST) continue;
    const sides = [tile - width, tile + width, tile % width > 0 ? tile - 1 : -1, (tile + 1) % width ? tile + 1 : -1];
    for (const next of sides) if (walls[next] === 0 && !steps.has(next)) steps.set(next, taken + 1);
  }
  const goal = far[below(far.length)];
  return goal === undefined ? { x, y, steps: LONGEST } : { ...pointOf(goal), steps: steps.get(goal) };
}

/** Clicks on a tile, and on the next when it is time to have got there. */
export async function byClicks(player, { start, ground, below, tally, signal }) {
  for (let goal = start; !signal.aborted; ) {
    goal = goalFrom(goal, ground, below);
    player.goto(goal.x, goal.y);
    await delay(goal.steps * STEP_MS);
    if (tally && !signal.aborted) {
      const { x, y } = player.position();
      tally.arrivals.add(Math.abs(x - goal.x) + Math.abs(y - goal.y) <= 3);
    }
  }
}

const FRAME_MS = 17;
const [STEPS, LEAD_MS, SHORTEST_GAP_MS, RETRY_MS, WALL_RETRY_MS] = [16, 60, 70, 250, 1000];
const OFFSETS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/**
 * Sends what client-demo/src/world/controls/steering.ts sends for keys that are held for longer than a step.
 * Returns a function that holds one key, or none.
 */
function steering(player, ground, signal) {
  let [held, lastSent, unanswered] = [undefined, {}, 0];
  async function send() {
    lastSent = { at: performance.now(), walk: player.walk() };
    unanswered++;
    await player.command(`step ${held} ${STEPS}`);
    unanswered--;
  }
  const frames = setInterval(() => {
    if (!held || unanswered > 0) return;
    if (player.isMovingIn(LEAD_MS + FRAME_MS)) return;
    lastSent.endedAt ??= performance.now();
    if (performance.now() - lastSent.endedAt < WALL_RETRY_MS && player.endsAtWall(ground, OFFSETS[held])) return;
    const gap = player.walk() === lastSent.walk ? RETRY_MS : SHORTEST_GAP_MS;
    if (performance.now() - lastSent.at > gap) void send();
  }, FRAME_MS);
  signal.addEventListener("abort", () => clearInterval(frames));
  return (direction) => {
    held = direction;
    if (signal.aborted) return;
    if (held) void send();
    else if (unanswered > 0 || player.isMovingIn(0)) void player.command("step 0");
  };
}

const DIRECTIONS = Object.keys(OFFSETS);

/** Holds a key for 0.4 to 2 seconds and then turns left or right. One time in five, it first lets go for up to a second. */
export async function byKeys(player, { ground, below, signal }) {
  const hold = steering(player, ground, signal);
  for (let heading = below(4); !signal.aborted; heading = (heading + 1 + 2 * below(2)) % 4) {
    hold(DIRECTIONS[heading]);
    await delay(400 + below(1601));
    if (below(5) > 0) continue;
    hold(undefined);
    await delay(200 + below(801));
  }
}
