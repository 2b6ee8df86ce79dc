import { digest } from "../sim/core/random.js";
import type { Value } from "../sim/core/variables.js";

// A snapshot is a line of JSON, the lines of the zone's own snapshot, and a checksum.

const FORMAT = 1;

/** What a runtime has besides its zone. */
export interface RuntimeSnapshot {
  zone: string;
  seed: string | number;
  /** On the host's clock, which runs on while the zone sleeps. */
  time: number;
  isAwake: boolean;
  variables: [string, Value][];
  /** Those of players who are not in the zone, by identity. */
  characters: [string, string][];
  /** Empty for a zone that has never woken. */
  ofZone: string;
}

export function writeSnapshot({ ofZone, ...rest }: RuntimeSnapshot): string {
  const text = `${JSON.stringify({ format: FORMAT, ...rest })}\n${ofZone}`;
  return `${text}\n${digest(text)}`;
}

/** Throws if it is damaged. */
export function readSnapshot(snapshot: string): RuntimeSnapshot {
  const lines = snapshot
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const checksum = lines.pop();
  if (lines.length < 2 || checksum !== `${digest(lines.join("\n"))}`)
    throw new Error("it has been cut short or changed, or is not what snapshot() gave");
  const { format, ...rest } = JSON.parse(lines[0]!);
  if (format !== FORMAT) throw new Error(`it has format ${format}, and this version of Populace knows ${FORMAT}`);
  if (!rest.characters) throw new Error("it is a zone's own, and not what snapshot() gave");
  return { ...rest, ofZone: lines.slice(1).join("\n") };
}
