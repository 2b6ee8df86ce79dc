import EasyStar from "easystarjs";
import type { Ground } from "./direct-path.js";
import type { Box, Spot } from "./geometry.js";

const OPEN = 0;
const SHUT = 1;

function makeFinder(diagonals: boolean) {
  const finder = new EasyStar.js();
  finder.setAcceptableTiles([OPEN]);
  finder.enableSync();
  finder.disableCornerCutting();
  if (diagonals) finder.enableDiagonals();
  return finder;
}

const finders = { straight: makeFinder(false), diagonal: makeFinder(true) };

/** Asks easystarjs for a path inside one box of the map. The path is as `directPath` describes. */
export function searchWindow(ground: Ground, box: Box, from: Spot, to: Spot, avoid: number): number[] | undefined {
  const { terrain, cells } = ground;
  const { left, top } = box;
  const grid: number[][] = [];
  for (let y = top; y <= box.bottom; y++) {
    const row: number[] = [];
    for (let x = left; x <= box.right; x++) row.push(cells[y * terrain.width + x]! & avoid ? SHUT : OPEN);
    grid.push(row);
  }
  grid[to.y - top]![to.x - left] = OPEN;

  let path: number[] | undefined;
  const finder = terrain.diagonals ? finders.diagonal : finders.straight;
  finder.setGrid(grid);
  finder.findPath(from.x - left, from.y - top, to.x - left, to.y - top, (found) => {
    path = found?.slice(1).map(({ x, y }) => (y + top) * terrain.width + x + left);
  });
  finder.calculate();
  return path;
}
