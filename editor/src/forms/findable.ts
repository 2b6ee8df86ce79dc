import type { Choice } from "../controls/picker.js";
import type { ViewProps } from "../draft.js";
import { asObject } from "../json.js";
import { DAYS } from "../pictures/day/time.js";
import { KINDS } from "../wording.js";
import type { Schema } from "./schema.js";

const MENTIONED: Record<string, string[]> = {
  place: ["places"],
  destination: ["zone places"],
  exit: ["directions", "doors"],
  variable: ["variables"],
  assignment: ["variables"],
  signal: ["signals"],
  hearing: ["signals"],
  verb: ["verbs"],
  activity: ["activities"],
};

/** The sorts of thing that a value can name. */
export const sortsNamedBy = ({ refersTo, finds, mentions }: Schema) => refersTo ?? finds ?? MENTIONED[mentions ?? ""];

const words = (names: string[] = [], badge?: string): Choice[] =>
  names.map((value) => ({ value, label: value, badge }));

/** A zone's own file sees only its own names. */
function inZones({ catalog, draft }: ViewProps, sort: "places" | "doors", withZone: boolean): Choice[] {
  return Object.entries(catalog.zones)
    .filter(([zone]) => withZone || draft.kind !== "zone" || zone === draft.id)
    .flatMap(([zone, names]) =>
      names[sort].map((name) => {
        const value = withZone ? `${zone}/${name}` : name;
        return { value, label: value, hint: withZone ? undefined : `in ${zone}`, badge: sort.slice(0, -1) };
      }),
    );
}

/** Those in the zone's own folder. */
function mapsOf({ catalog, draft }: ViewProps): Choice[] {
  const folder = draft.file.replace(/[^/]*$/, "");
  return words(catalog.maps.filter((file) => file.startsWith(folder)).map((file) => file.slice(folder.length)));
}

function choicesOf(sort: string, view: ViewProps): Choice[] {
  const { catalog, draft } = view;
  if (sort === "places" || sort === "doors") return inZones(view, sort, false);
  if (sort === "zone places") return inZones(view, "places", true);
  if (sort === "zone doors") return inZones(view, "doors", true);
  if (sort === "directions") return words(["north", "east", "south", "west"], "direction");
  if (sort === "day" || sort === "days")
    return words([...DAYS.map((day) => day.toLowerCase()), ...(sort === "days" ? ["weekdays", "weekend"] : [])]);
  if (sort === "maps") return mapsOf(view);
  if (sort === "self") return [{ value: sort, label: sort, hint: "whoever has the script" }];
  if (sort in catalog.coined) return words(catalog.coined[sort]);
  if (sort === "nodes") return words(Object.keys(asObject(asObject(draft.value).nodes)));
  if (sort === "pictures")
    return words(catalog.pictures).map((each) => ({
      ...each,
      image: `/api/pictures/${encodeURIComponent(each.value)}`,
    }));
  const files = catalog.files
    .filter(({ kind }) => KINDS[kind].folder === sort)
    .map(({ id, name, kind }) => ({ value: id, label: id, hint: name, badge: KINDS[kind].one }));
  return [...words(catalog.builtIn[sort], "built in"), ...files];
}

export const namesFor = (schema: Schema, view: ViewProps): Choice[] => [
  ...words(schema.or),
  ...(sortsNamedBy(schema) ?? []).flatMap((sort) => choicesOf(sort, view)),
];

/** Whether a name comes to exist by being used, as a signal's does. */
export const takesNewNames = (schema: Schema, { catalog }: ViewProps) =>
  sortsNamedBy(schema)?.some((sort) => sort in catalog.coined);

export const fileNamed = ({ refersTo }: Schema, name: string, { catalog }: ViewProps) =>
  refersTo && catalog.files.find(({ id, kind }) => id === name && refersTo.includes(KINDS[kind].folder));
