export type Value = number | string | boolean;

/** What scripts remember of one holder. */
export type Variables = Map<string, Value>;

/** An addition is kept apart from its result, so that two processes can both add to a variable of the world. */
export type Assignment = { to: Value } | { add: number };

export const assigned = (old: Value | undefined, assignment: Assignment): Value =>
  "to" in assignment ? assignment.to : (Number(old) || 0) + assignment.add;

/** What the engine may do to a variable. One that comes to `undefined` is erased. */
export type Change =
  | Assignment
  | { to: undefined }
  /** Subtracts, and erases the variable if nothing is left. */
  | { take: number }
  /** Compare and swap: it does nothing if another process has changed the variable first. */
  | { from: Value | undefined; to: Value | undefined };

export function changed(old: Value | undefined, change: Change): Value | undefined {
  if ("take" in change) return (Number(old) || 0) - change.take || undefined;
  if ("from" in change) return old === change.from ? change.to : old;
  return "to" in change ? change.to : assigned(old, change);
}

/** What a reader makes of a variable. It would have done the same with any value that gives the same result. */
export type Reading = (value: Value | undefined) => Value | undefined;

/** For a reader who may do anything with the value. */
export const exactly: Reading = (value) => value;

/** A zone has relied on this of a world variable, so its commit is refused if the saved value fails it. */
export interface Check {
  holds(value: Value | undefined): boolean;
}

export interface VariableListener {
  /** The zone's. */
  readonly id: string;
  onVariableChanged(key: string): void;
}

const listeners = new WeakMap<Variables, Set<VariableListener>>();

/** The zones that share a map of the world's variables, while they are awake. One that wakes reads what it needs. */
export const listenersTo = (variables: Variables) =>
  listeners.get(variables) ?? listeners.set(variables, new Set()).get(variables)!;

/** For a map that is one zone's view of another. */
export const shareListeners = (variables: Variables, view: Variables) =>
  void listeners.set(view, listenersTo(variables));

/** Tells every zone of a change but the one that made it. A change from another process has no `origin`. */
export function announceChange(variables: Variables, key: string, origin?: VariableListener): void {
  for (const listener of listenersTo(variables)) if (listener !== origin) listener.onVariableChanged(key);
}
