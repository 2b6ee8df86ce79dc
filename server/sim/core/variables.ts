export type Value = number | string | boolean;

/** What scripts remember of one holder. */
export type Variables = Map<string, Value>;

/** An addition is kept apart from its result, so that two processes can both add to a variable of the world. */
export type Assignment = { to: Value } | { add: number };

export const assigned = (old: Value | undefined, assignment: Assignment): Value =>
  "to" in assignment ? assignment.to : (Number(old) || 0) + assignment.add;

/** The variables that all zones and processes share. Keys with a colon are the engine's own. */
export interface WorldMemory {
  read(holder: "world", key: string): Value | undefined;
  write(holder: "world", key: string, assignment: Assignment): void;
}
