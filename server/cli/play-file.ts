import { realpathSync } from "node:fs";
import path from "node:path";
import { type Position, problemAt, startOf } from "../formats/problem.js";
import { Report } from "../formats/report.js";
import { Folder } from "../loading/folder.js";
import { ContentError } from "../loading/load-content.js";
import type { Terrain } from "../sim/core/space/terrain.js";
import { nameProblem } from "../sim/features/players/players.js";

const MAX_BYTES = 16 * 2 ** 20;

export type Move = { time: number; player: string } & (
  | { verb: "join"; at?: [number, number]; operator?: true }
  | { verb: "leave" }
  | { verb: "command"; line: string }
);

function readMove(line: string, start: Terrain): Move | string {
  const [, seconds, player, command] = /^(\d+(?:\.\d*)?|\.\d+)\s+(\S+)\s+(.+)$/.exec(line) ?? [];
  if (!player || !command) return 'a line is SECONDS PLAYER COMMAND, such as "1.5 ann talk guard".';
  const problem = nameProblem(player);
  if (problem) return problem;
  const time = Math.round(Number(seconds) * 1000);
  const [word = "", ...rest] = command.toLowerCase().split(/[\s,]+/);
  if (word === "leave") return { time, player, verb: "leave" };
  if (word !== "join") return { time, player, verb: "command", line: command };
  const operator = rest.at(-1) === "operator" || undefined;
  if (operator) rest.pop();
  if (rest.length === 0) return { time, player, verb: "join", operator };
  const [x = Number.NaN, y = Number.NaN] = rest.map(Number);
  if (rest.length !== 2 || !Number.isInteger(x) || !Number.isInteger(y)) return 'write "join" or "join X Y".';
  if (!start.isOpen(x, y)) return `[${x}, ${y}] is blocked or outside the start zone. Choose an open tile.`;
  return { time, player, verb: "join", at: [x, y], operator };
}

/** The moves of a play file in order of time. Empty lines, and those that begin with `#` or `//`, are skipped. */
export function readPlayFile(file: string, start: Terrain): Move[] {
  const real = realpathSync(file);
  const read = () => new Folder(path.dirname(real)).text(real, MAX_BYTES);
  const { result: whole, problems } = Report.collect((report) => report.tryFiles(() => startOf(file), read));
  if (whole === undefined) throw new ContentError(problems);
  const moves: { move: Move; at: Position }[] = [];
  for (const [index, text] of whole.split(/\r\n?|\n/).entries()) {
    const line = text.normalize().trim();
    if (line === "" || /^(#|\/\/)/.test(line)) continue;
    const at = { file, line: index + 1, column: 1 };
    const move = readMove(line, start);
    if (typeof move === "string") problems.push(problemAt(at, move));
    else moves.push({ move, at });
  }
  if (problems.length > 0) throw new ContentError(problems);

  moves.sort((a, b) => a.move.time - b.move.time);
  const present = new Set<string>();
  for (const { move, at } of moves) {
    const { player, verb } = move;
    if (verb === "join" && present.has(player))
      problems.push(problemAt(at, `${player} has joined already. Remove this line.`));
    if (verb !== "join" && !present.has(player))
      problems.push(problemAt(at, `${player} is not in the game. Add a "join" before this.`));
    if (verb === "join") present.add(player);
    if (verb === "leave") present.delete(player);
  }
  if (problems.length > 0) throw new ContentError(problems);
  return moves.map(({ move }) => move);
}
