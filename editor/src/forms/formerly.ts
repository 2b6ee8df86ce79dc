import type { Json, KeyPath } from "../../../server/protocol/editor.js";
import { asObject, childOf, isObject, type JsonObject } from "../json.js";
import { nameKey, textOf } from "../pictures/values.js";

// Saved games name places and scripts. A new name is typed letter by letter, and only the file's saved one can be in them.

type Named = [name: string, entry: Json];

const formerNames = (entry: Json) => [asObject(entry).formerly ?? []].flat().map(String);
const goesBy = ([name, entry]: Named, wanted: string) =>
  [name, ...formerNames(entry)].some((each) => nameKey(each) === nameKey(wanted));

/** The entry of the saved file that `renamed` began as. It may be passing through the name of one of the `others`. */
function originOf(renamed: Named, others: Named[], saved: Named[]): Named | undefined {
  const origins = saved.filter(([name]) => goesBy(renamed, name) && !others.some((other) => goesBy(other, name)));
  return origins.find(([name]) => nameKey(name) !== nameKey(renamed[0])) ?? origins[0];
}

function withFormerly(entry: JsonObject, [name, saved]: Named, to: string): JsonObject {
  const names = [...formerNames(saved), name].filter((old) => nameKey(old) !== nameKey(to));
  const { formerly: _formerly, ...rest } = entry;
  return names.length === 0 ? rest : { ...entry, formerly: names.length > 1 ? names : names[0]! };
}

/** The place `name` of a zone's `places`, as it must be written under the name `to`. */
export function renamedPlace(places: JsonObject, name: string, to: string, saved: Json | undefined): Json {
  const place = places[name]!;
  const others = Object.entries(places).filter(([other]) => other !== name);
  const origin = originOf([name, place], others, Object.entries(asObject(asObject(saved).places)));
  if (!origin) return place;
  const next = withFormerly(isObject(place) ? place : { at: place }, origin, to);
  return Array.isArray(origin[1]) && Object.keys(next).join() === "at" ? next.at! : next;
}

const withNames = (scripts: Json[]) =>
  scripts.flatMap((script): Named[] => {
    const name = textOf(asObject(script).name);
    return name === undefined ? [] : [[name, script]];
  });

/** The script at `index`, with the name `to`. `saved` is the same list in the saved file. */
export function renamedScript(scripts: Json[], index: number, to: string, saved: Json[]): JsonObject {
  const script = asObject(scripts[index]);
  const origin = originOf([`${script.name}`, script], withNames(scripts.toSpliced(index, 1)), withNames(saved));
  if (!origin) return { ...script, name: to };
  // The former name goes beside the new one.
  const entries = Object.entries(script).flatMap((entry) =>
    entry[0] === "name" ? Object.entries({ name: to, formerly: [] }) : [entry],
  );
  return withFormerly(Object.fromEntries(entries), origin, to);
}

/** What the saved file has at a path of the draft, which may lead through a place that has been renamed since. */
export function savedAt(saved: Json | undefined, draft: Json | undefined, [key, ...rest]: KeyPath): Json | undefined {
  if (key === undefined) return saved;
  const inner = childOf(draft, key);
  const found = [key, ...formerNames(inner ?? null)].map((name) => childOf(saved, name)).find(Boolean);
  return savedAt(found, inner, rest);
}
