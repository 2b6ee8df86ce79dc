// A walk is a string of base-64 digits, "0" to "o": two for x, two for y, three for the start time, and then one
// for each straight run of steps. docs/protocol.md describes it for other languages.

const ZERO = 48;
const TIME_UNIT_MS = 10;
const TIME_PERIOD = 64 ** 3;
/** A start time is read as no later than this many units from now, and otherwise as in the past. */
const LATEST_START = 6000;
const HEADER_LENGTH = 7;
const LONGEST_RUN = 8;

/** Start times wrap round after 43 minutes, so the server writes every walk again well before that. */
export const REWRITE_WALKS_MS = 10 * 60_000;

// Clockwise from north.
const DX = [0, 1, 1, 1, 0, -1, -1, -1];
const DY = [-1, -1, 0, 1, 1, 1, 0, -1];
const DIRECTION_BY_OFFSET = [7, 0, 1, 6, 0, 2, 5, 4, 3];
const FACINGS = ["north", "east", "east", "east", "south", "west", "west", "west"] as const;

export interface Pose {
  /** In tiles, with a fraction while between two. */
  x: number;
  y: number;
  facing: (typeof FACINGS)[number];
  moving: boolean;
}

const digit = (value: number) => ZERO + (value & 63);

/** `tiles` are `y * width + x`, and begin with the start tile. */
export function encodeWalk(tiles: readonly number[], width: number, startMs: number): string {
  let x = tiles[0]! % width;
  let y = (tiles[0]! - x) / width;
  const time = Math.round(startMs / TIME_UNIT_MS) % TIME_PERIOD;
  const codes = [digit(x >> 6), digit(x), digit(y >> 6), digit(y), digit(time >> 12), digit(time >> 6), digit(time)];
  let heading = -1;
  let run = 0;
  for (let index = 1; index < tiles.length; index++) {
    const nextX = tiles[index]! % width;
    const nextY = (tiles[index]! - nextX) / width;
    const direction = DIRECTION_BY_OFFSET[(nextY - y + 1) * 3 + nextX - x + 1]!;
    if (direction === heading && run < LONGEST_RUN) {
      codes[codes.length - 1]!++;
      run++;
    } else {
      codes.push(digit(direction * LONGEST_RUN));
      heading = direction;
      run = 1;
    }
    x = nextX;
    y = nextY;
  }
  return String.fromCharCode(...codes);
}

function readNumber(walk: string, from: number, digits: number): number {
  let value = 0;
  for (let index = from; index < from + digits; index++) value = value * 64 + walk.charCodeAt(index) - ZERO;
  return value;
}

/** Where an NPC or a player of the room's state is at `time`, in milliseconds on the server's clock (`game.now()`). */
export function positionAt(
  { walk, speed, facing }: { walk: string; speed: number; facing?: string },
  time: number,
): Pose {
  const pose: Pose = { x: readNumber(walk, 0, 2), y: readNumber(walk, 2, 2), facing: "south", moving: false };
  const sinceStart = time / TIME_UNIT_MS - readNumber(walk, 4, 3);
  const elapsed = ((sinceStart + LATEST_START + TIME_PERIOD) % TIME_PERIOD) - LATEST_START;
  let distance = (elapsed * TIME_UNIT_MS * speed) / 1000;
  for (let index = HEADER_LENGTH; index < walk.length && distance > 0; index++) {
    const code = readNumber(walk, index, 1);
    const direction = Math.floor(code / LONGEST_RUN);
    const run = (code % LONGEST_RUN) + 1;
    const stepLength = direction % 2 ? Math.SQRT2 : 1;
    const steps = Math.min(run, distance / stepLength);
    pose.x += DX[direction]! * steps;
    pose.y += DY[direction]! * steps;
    pose.facing = FACINGS[direction]!;
    pose.moving = steps < run || index + 1 < walk.length;
    distance -= run * stepLength;
  }
  if (facing && !pose.moving) pose.facing = facing as Pose["facing"];
  return pose;
}
