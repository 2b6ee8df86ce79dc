// Reads the Moving AI maps and scenarios, and measures paths on them. The tests use it too.
import { readFileSync } from "node:fs";

const linesOf = (file) => readFileSync(file, "utf8").trim().split("\n");

/** A map as the plan of a `Terrain`, and its queries as pairs of tiles with the shortest octile length. None repeats. */
export function readGrid(dir, name, diagonals) {
  const rows = linesOf(`${dir}/${name}.map`).slice(4);
  const width = rows[0].length;
  const blocked = Uint8Array.from(rows.join(""), (tile) => (tile === "." ? 0 : 1));
  const queries = new Map();
  for (const line of linesOf(`${dir}/${name}.map.scen`).slice(1)) {
    const [x, y, toX, toY, octile] = line.split("\t").slice(4).map(Number);
    const [from, to] = [(y * width + x) | 0, (toY * width + toX) | 0];
    if (from !== to) queries.set(`${from} ${to}`, { from, to, octile });
  }
  return { plan: { width, height: rows.length, blocked, diagonals }, queries: [...queries.values()] };
}

/** The scenario's own figure with diagonals, and a breadth-first search's without. */
export function shortestLength({ width, blocked, diagonals }, { from, to, octile }) {
  if (diagonals) return octile;
  const steps = new Int32Array(blocked.length).fill(-1);
  const queue = new Int32Array(blocked.length);
  let end = 0;
  const visit = (tile, count) => {
    if (blocked[tile] !== 0 || steps[tile] >= 0) return;
    steps[tile] = count;
    queue[end++] = tile;
  };
  visit(from, 0);
  for (let next = 0; next < end && steps[to] < 0; next++) {
    const tile = queue[next];
    const count = steps[tile] + 1;
    if (tile >= width) visit(tile - width, count);
    if (tile + width < blocked.length) visit(tile + width, count);
    if (tile % width > 0) visit(tile - 1, count);
    if (tile % width < width - 1) visit(tile + 1, count);
  }
  return steps[to];
}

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
