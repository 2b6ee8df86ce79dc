// Reads and generates maps with their queries, and measures paths on them. The tests use it too.
import { existsSync, readFileSync } from "node:fs";
import FlatQueue from "flatqueue";

const SIDE = 512;
const STARTS = 50;
const GOALS_PER_START = 10;

const linesOf = (file) => readFileSync(file, "utf8").trim().split(/\r?\n/);

/** Gives a function that draws a whole number below its limit. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48_271) % 0x7fffffff;
    return state % limit;
  };
}

/**
 * Square cells with walls one tile thick. A random tree of gaps joins them all, and each other wall has a gap with a
 * chance of `loopPercent`.
 */
function cells(side, below, { inside, gap, loopPercent }) {
  const pitch = inside + 1;
  const count = Math.floor((side - 1) / pitch);
  const blocked = new Uint8Array(side * side).fill(1);
  const clear = (left, top, across, down) => {
    for (let y = top; y < top + down; y++) blocked.fill(0, y * side + left, y * side + left + across);
  };
  const cornerOf = (cell) => [(cell % count) * pitch + 1, Math.floor(cell / count) * pitch + 1];
  const neighboursOf = (cell) =>
    [cell - count, cell + count, cell % count > 0 ? cell - 1 : -1, (cell + 1) % count > 0 ? cell + 1 : -1].filter(
      (other) => other >= 0 && other < count * count,
    );
  const isEntered = new Uint8Array(count * count);
  const join = (one, other) => {
    const [x, y] = cornerOf(Math.max(one, other));
    const offset = below(inside - gap + 1);
    if (Math.abs(one - other) === 1) clear(x - 1, y + offset, 1, gap);
    else clear(x + offset, y - 1, gap, 1);
  };
  for (const trail = [0]; trail.length > 0; ) {
    const cell = trail.at(-1);
    if (!isEntered[cell]) {
      isEntered[cell] = 1;
      clear(...cornerOf(cell), inside, inside);
      for (const other of neighboursOf(cell))
        if (isEntered[other] && (other === trail.at(-2) || below(100) < loopPercent)) join(cell, other);
    }
    const onward = neighboursOf(cell).filter((other) => !isEntered[other]);
    if (onward.length > 0) trail.push(onward[below(onward.length)]);
    else trail.pop();
  }
  return blocked;
}

const KINDS = {
  rooms: (side, below, pitch) => cells(side, below, { inside: pitch - 1, gap: 1, loopPercent: 60 }),
  maze: (side, below, corridor) => cells(side, below, { inside: corridor, gap: corridor, loopPercent: 0 }),
  trees: (side, below, percent) => new Uint8Array(side * side).map(() => (below(100) < percent ? 1 : 0)),
};

/** A map such as "rooms-32", "maze-8" or "trees-15", as the plan of a `Terrain`. */
export function generatePlan(name, { diagonals = false, side = SIDE, seed = 1 } = {}) {
  const [kind, size] = name.split("-");
  return { width: side, height: side, blocked: KINDS[kind](side, seeded(seed), Number(size)), diagonals };
}

/** Pairs of tiles that a walk joins, each with its shortest length. They share starts, which saves on measuring. */
export function drawQueries(plan, seed = 1) {
  const below = seeded(seed);
  const queries = [];
  for (let draws = 0; queries.length < STARTS * GOALS_PER_START; draws++) {
    if (draws === 100 * STARTS) throw new Error("too few of the map's tiles are open and joined");
    const from = below(plan.blocked.length);
    if (plan.blocked[from]) continue;
    const lengths = lengthsFrom(plan, from);
    for (let goals = 0, tries = 0; goals < GOALS_PER_START && tries < 1000; tries++) {
      const to = below(lengths.length);
      if (to === from || lengths[to] === Infinity) continue;
      queries.splice(below(queries.length + 1), 0, { from, to, shortest: lengths[to] });
      goals++;
    }
  }
  return queries;
}

/** A Moving AI map as the plan of a `Terrain`, and its scenario's queries if it has one. None repeats. */
export function readGrid(dir, name, diagonals) {
  const rows = linesOf(`${dir}/${name}.map`).slice(4);
  const width = rows[0].length;
  const blocked = Uint8Array.from(rows.join(""), (tile) => (tile === "." ? 0 : 1));
  const plan = { width, height: rows.length, blocked, diagonals };
  if (!existsSync(`${dir}/${name}.map.scen`)) return { plan };
  const queries = new Map();
  for (const line of linesOf(`${dir}/${name}.map.scen`).slice(1)) {
    const [x, y, toX, toY, octile] = line.split("\t").slice(4).map(Number);
    const [from, to] = [(y * width + x) | 0, (toY * width + toX) | 0];
    if (from !== to) queries.set(`${from} ${to}`, { from, to, shortest: diagonals ? octile : undefined });
  }
  return { plan, queries: [...queries.values()] };
}

/** Dijkstra's search of a whole region, or as far as `goal`. */
function lengthsFrom({ width, blocked, diagonals }, from, goal) {
  const lengths = new Float64Array(blocked.length).fill(Infinity);
  const queue = new FlatQueue();
  const reach = (tile, length) => {
    if (blocked[tile] !== 0 || length >= lengths[tile]) return;
    lengths[tile] = length;
    queue.push(tile, length);
  };
  reach(from, 0);
  for (let tile = queue.pop(); tile !== undefined && tile !== goal; tile = queue.pop()) {
    for (let dx = tile % width > 0 ? -1 : 0; dx <= (tile % width < width - 1 ? 1 : 0); dx++) {
      for (let dy = tile >= width ? -width : 0; dy <= (tile + width < blocked.length ? width : 0); dy += width) {
        if (dx === 0 || dy === 0) reach(tile + dx + dy, lengths[tile] + 1);
        else if (diagonals && !blocked[tile + dx] && !blocked[tile + dy])
          reach(tile + dx + dy, lengths[tile] + Math.SQRT2);
      }
    }
  }
  return lengths;
}

/** It is infinite if there is no way. */
export const shortestLength = (plan, { from, to, shortest }) => shortest ?? lengthsFrom(plan, from, to)[to];

/** The length of a path that leaves out `from`. It throws unless every step is legal and the last is onto `to`. */
export function checkedLength({ width, blocked, diagonals }, { from, to }, path) {
  let [length, last] = [0, from];
  for (const tile of path) {
    const dx = (tile % width) - (last % width);
    const dy = Math.floor(tile / width) - Math.floor(last / width);
    const isStep = Math.max(Math.abs(dx), Math.abs(dy)) === 1 && (diagonals || dx === 0 || dy === 0);
    const isClear = blocked[tile] === 0 && blocked[last + dx] === 0 && blocked[last + dy * width] === 0;
    if (!isStep || !isClear) throw new Error(`the path from ${from} to ${to} cannot step from ${last} to ${tile}`);
    length += dx !== 0 && dy !== 0 ? Math.SQRT2 : 1;
    last = tile;
  }
  if (last !== to) throw new Error(`the path from ${from} to ${to} ends at ${last}`);
  return length;
}
