export type Value = number | string | boolean;

/** What scripts remember of one holder. */
export type Variables = Map<string, Value>;

/** An addition is kept apart from its result, so that two processes can both add to a variable of the world. */
export type Assignment = { to: Value } | { add: number };

export const assigned = (old: Value | undefined, assignment: Assignment): Value =>
  "to" in assignment ? assignment.to : (Number(old) || 0) + assignment.add;

export interface VariableListener {
  onVariableChanged(key: string): void;
}

const listeners = new WeakMap<Variables, Set<VariableListener>>();

/** The zones that share a map of the world's variables, while they are awake. One that wakes reads what it needs. */
export const listenersTo = (variables: Variables) =>
  listeners.get(variables) ?? listeners.set(variables, new Set()).get(variables)!;

/** Tells every zone of a change but the one that made it. A change from another process has no `origin`. */
export function announceChange(variables: Variables, key: string, origin?: VariableListener): void {
  for (const listener of listenersTo(variables)) if (listener !== origin) listener.onVariableChanged(key);
}
