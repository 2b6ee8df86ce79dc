import { once } from "node:events";
import { realpathSync } from "node:fs";
import path from "node:path";
import { formatProblem, type Position, problemAt, startOf } from "../../formats/problem.js";
import { Report } from "../../formats/report.js";
import { finish, inOneStep } from "../../formats/steps.js";
import { Folder } from "../../loading/folder.js";
import { ContentError, loadContent } from "../../loading/load-content.js";
import type { Terrain } from "../../sim/core/space/terrain.js";
import { nameProblem } from "../../sim/features/players/players.js";
import { World } from "../../sim/world.js";
import { importAdditions, type ModuleOption } from "../content.js";

const MAX_BYTES = 16 * 2 ** 20;

type Move = { time: number; player: string } & (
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
  const { result: whole, problems } = finish(
    Report.collect(inOneStep((report) => report.tryFiles(() => startOf(file), read))),
  );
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

/** Output is written after this much game time, so that a slow reader never makes it pile up in memory. */
const SLICE_MS = 5000;

export async function simulate(
  dir: string,
  options: ModuleOption & { seconds: number; seed: string; play?: string },
): Promise<void> {
  const content = loadContent(dir, await importAdditions(options));
  for (const warning of content.warnings) console.error(formatProblem(warning));
  const { terrain } = content.zones.get(content.world.startZone)!;
  const moves = options.play === undefined ? [] : readPlayFile(options.play, terrain);
  const end = options.seconds * 1000;

  if ((moves.at(-1)?.time ?? 0) > end)
    console.error(`warning: moves after ${options.seconds} seconds are not played. Raise --seconds.`);

  let output = "";
  const world = new World(content, options.seed, (event) => {
    output += `${JSON.stringify(event)}\n`;
  });
  const runTo = async (time: number) => {
    for (let reached = world.now; ; ) {
      reached = world.isAsleep ? time : Math.min(time, reached + SLICE_MS);
      world.advanceTo(reached);
      const lines = output;
      output = "";
      if (lines && !process.stdout.write(lines)) await once(process.stdout, "drain");
      if (reached === time) return;
    }
  };

  if (options.play === undefined) world.watch();
  for (const move of moves.filter(({ time }) => time <= end)) {
    await runTo(move.time);
    if (move.verb === "join") world.join(move.player, move);
    else if (move.verb === "leave") world.leave(move.player);
    else world.command(move.player, move.line);
  }
  await runTo(end);
}
