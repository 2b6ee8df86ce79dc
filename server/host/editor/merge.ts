import { diff3Merge } from "node-diff3";

/** Beyond this, comparing the lines would hold up the game. */
const MAX_LINES = 2000;

/** Two edits of one text together, unless they touch the same lines. */
export function mergeEdits(base: string, ours: string, theirs: string): string | undefined {
  const [before, one, other] = [base, ours, theirs].map((text) => text.split(/(?<=\n)/)) as [
    string[],
    string[],
    string[],
  ];
  // Lines that all three share at either end need no comparing.
  const sharedUntil = (lineAt: (step: number) => number, most: number) => {
    let count = 0;
    while (count < most && [one, other].every((lines) => lines.at(lineAt(count)) === before.at(lineAt(count)))) count++;
    return count;
  };
  const shortest = Math.min(before.length, one.length, other.length);
  const head = sharedUntil((step) => step, shortest);
  const tail = sharedUntil((step) => -1 - step, shortest - head);
  const middle = (lines: string[]) => lines.slice(head, lines.length - tail);
  if ([before, one, other].some((lines) => middle(lines).length > MAX_LINES)) return undefined;
  const regions = diff3Merge(middle(one), middle(before), middle(other));
  if (regions.some(({ conflict }) => conflict)) return undefined;
  return [before.slice(0, head), regions.flatMap(({ ok = [] }) => ok), before.slice(before.length - tail)]
    .flat()
    .join("");
}
