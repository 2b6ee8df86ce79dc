import { mapInSteps, type Steps } from "../../steps.js";
import { isContainer, isMapping, type Mapping } from "../../values.js";

/** The same for values that JSON cannot tell apart, whatever the order of their keys. */
export const fingerprint = (value: unknown): string =>
  JSON.stringify(value, (_key, inner) =>
    isMapping(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );

/** Whether two values have the same fingerprint. */
export function* isSameValue(one: unknown, other: unknown): Steps<boolean> {
  if (!isContainer(one) || !isContainer(other))
    return !isContainer(one) && !isContainer(other) && fingerprint(one) === fingerprint(other);
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  const [ours, theirs] = [new Map(Object.entries(one)), new Map(Object.entries(other))];
  for (const [key, value] of theirs) if (value !== undefined && !ours.has(key)) return false;
  for (const [key, value] of ours) if (!(yield* isSameValue(value, theirs.get(key)))) return false;
  yield;
  return true;
}

/** Beyond this many pairs, changed items are matched by their places alone. */
const MAX_COMPARISONS = 10_000;

const partsOf = (value: unknown) => (isContainer(value) ? Object.entries(value).map(fingerprint) : []);

/** For each wanted item, the index of the present one that it is, or was before a change. */
export function* matchItems(present: readonly unknown[], wanted: readonly unknown[]): Steps<(number | undefined)[]> {
  const printOf = (item: unknown) => fingerprint(item ?? null);
  const [before, after] = [yield* mapInSteps(present, printOf), yield* mapInSteps(wanted, printOf)];
  const isReordered = () => `${before.toSorted()}` === `${after.toSorted()}`;
  // In a row such as [x, y], a number that turns up in another place has not moved there.
  if (before.length === after.length && ![...present, ...wanted].some(isContainer) && !isReordered())
    return [...before.keys()];

  const origins: (number | undefined)[] = wanted.map(() => undefined);
  const free = new Set(present.keys());
  const pair = (to: number, from: number | undefined) => {
    if (from !== undefined && origins[to] === undefined && free.delete(from)) origins[to] = from;
  };
  const shift = before.length - after.length;
  for (let to = 0; to < after.length && after[to] === before[to]; to++) pair(to, to);
  for (let to = after.length - 1; to >= 0 && after[to] === before[to + shift]; to--) pair(to, to + shift);

  const waiting = new Map<string, number[]>();
  for (const from of [...free].reverse())
    if (!waiting.get(before[from]!)?.push(from)) waiting.set(before[from]!, [from]);
  const unmatched = () => [...wanted.keys()].filter((to) => origins[to] === undefined);
  for (const to of unmatched()) pair(to, waiting.get(after[to]!)?.pop());

  if (unmatched().length * free.size <= MAX_COMPARISONS) {
    const parts = new Map([...free].map((from) => [from, new Set(partsOf(present[from]))]));
    const likenesses = unmatched().flatMap((to) => {
      const own = partsOf(wanted[to]);
      return [...parts].map(([from, theirs]) => ({ to, from, shared: own.filter((part) => theirs.has(part)).length }));
    });
    likenesses.sort((a, b) => b.shared - a.shared || Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
    for (const { to, from, shared } of likenesses) if (shared > 0) pair(to, from);
  }
  for (const to of unmatched()) pair(to, to === 0 ? 0 : (origins[to - 1] ?? Number.NaN) + 1);
  return origins;
}

/** Whether an entry kept one of its keys and values through a rename, or was put inside its new value. */
function isLike(before: unknown, after: unknown): boolean {
  if (!isMapping(after)) return false;
  if (!isMapping(before))
    return isContainer(before) && Object.values(after).map(fingerprint).includes(fingerprint(before));
  const parts = new Set(partsOf(after));
  return partsOf(before).some((part) => parts.has(part));
}

const isIndex = (key: string) => /^(0|[1-9]\d*)$/.test(key);

/**
 * The wanted keys in the order of the present ones, each with the index of the one that it is, or was before a rename.
 * A new key follows the one that it follows in `wanted`.
 */
export function matchKeys(present: readonly [string, unknown][], wanted: Mapping): { key: string; from?: number }[] {
  const known = new Set(present.map(([key]) => key));
  const keys = Object.keys(wanted).filter((key) => wanted[key] !== undefined);
  const added = new Map(keys.filter((key) => !known.has(key)).map((key) => [key, fingerprint(wanted[key])]));
  const gone = new Set(present.flatMap(([key, value]) => (wanted[key] === undefined ? fingerprint(value) : [])));
  const matches: { key: string; from?: number }[] = present.flatMap(([key, value], from) => {
    if (Object.hasOwn(wanted, key) && wanted[key] !== undefined) return { key, from };
    const print = fingerprint(value);
    // An entry that names itself changes along with its key.
    const isRenamed = ([name, other]: [string, string]) =>
      other === print || other === print.replaceAll(`${key}"`, () => `${name}"`);
    const isChanged = ([name, other]: [string, string]) => !gone.has(other) && isLike(value, wanted[name]);
    const [renamed] = [...added].find(isRenamed) ?? [...added].find(isChanged) ?? [];
    return renamed !== undefined && added.delete(renamed) ? { key: renamed, from } : [];
  });
  for (const key of added.keys()) {
    const previous = keys[keys.indexOf(key) - 1];
    // An object lists keys that are numbers first, so its order says nothing of where they belong.
    const isLast = isIndex(key) || isIndex(previous ?? "");
    matches.splice(isLast ? matches.length : matches.findIndex((match) => match.key === previous) + 1, 0, { key });
  }
  return matches;
}
