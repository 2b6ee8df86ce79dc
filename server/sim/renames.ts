import type { Progress, Sheet } from "./core/creatures/sheet.js";
import { type Assignment, assigned, type Value, type Variables } from "./core/variables.js";
import { looseKey } from "./core/vocabulary.js";
import type { Bag } from "./features/items/bag.js";
import type { Item } from "./features/items/item.js";
import type { Quest } from "./features/quests/quest.js";
import type { Debt } from "./features/scripts/debts.js";
import type { Script } from "./features/scripts/script.js";

declare module "./core/definitions.js" {
  interface Definitions {
    renames: Renames;
  }
}

/** The kinds of file whose ids are found in saves. */
export const SAVED_KINDS = ["items", "quests", "factions", "npcs", "zones", "abilities", "races", "classes"] as const;
export type SavedKind = (typeof SAVED_KINDS)[number];
/** A place's id is `zone/place`, and a script's is its owner and its name in quotes. */
export type RenamedKind = SavedKind | "places" | "scripts";

export const isSavedKind = (kind: string): kind is SavedKind => SAVED_KINDS.includes(kind as SavedKind);

/** What the content has now. */
export interface Present {
  /** The id as it is spelt now. */
  find(kind: SavedKind | "places", id: string): string | undefined;
  /** By the owner that begins their keys, such as `npcs/guard`. */
  scriptsOf(owner: string): readonly Script[] | undefined;
  quests: ReadonlyMap<string, Quest>;
}

/** The fields that hold ids in NPCs' memories, charges, detours, debts and the traits that code has set. */
const FIELDS = new Map<string, SavedKind>([
  ...(["item", "kind", "equipment", "inventory"] as const).map((field) => [field, "items"] as const),
  ["side", "factions"],
  ["faction", "factions"],
  ["parcelOf", "quests"],
  ["zone", "zones"],
  ["race", "races"],
  ["class", "classes"],
  ["abilities", "abilities"],
]);
const JSON_STRING = /("(?:[^"\\]|\\.)*")/;
/** After a script's owner come its name in quotes, or else its trigger and value. */
const BEFORE_LABEL = / (?="|\S+ (?:undefined|[-\d["{]|true|false))/g;

/** Pending reputation and pardons are running totals, so those under two names add up. */
export const isTally = (key: string) => /^(dues|pardons):/.test(key);

/**
 * Brings what was saved under former ids up to date. It is the one place that knows where a save holds ids.
 * Following twice is the same as following once. Where a save has both ids, the present one's value is kept.
 */
export class Renames {
  /** The same for two loads with the same renames. */
  readonly signature: string;

  constructor(
    /** Present ids, by their kind and the loose key of a former one, as in `items oldsword`. */
    private readonly heirs: ReadonlyMap<string, string>,
    private readonly present: Present,
    private readonly onLost?: (kind: RenamedKind, id: string) => void,
  ) {
    this.signature = [...heirs].join("\n");
  }

  get isEmpty(): boolean {
    return this.heirs.size === 0;
  }

  /** One that also tells of each id that leads to nothing in the content. */
  reporting(onLost: (kind: RenamedKind, id: string) => void): Renames {
    return new Renames(this.heirs, this.present, onLost);
  }

  /** The present id of what has or had this one. */
  idOf(kind: SavedKind, id: string): string {
    const heir = this.heirOf(kind, id);
    if (this.onLost && id && heir === undefined && this.present.find(kind, id) !== id) this.onLost(kind, id);
    return heir ?? id;
  }

  /** A place's loose key. `zone` is a present id. */
  placeOf(zone: string, place: string): string {
    const [id, { find }] = [`${zone}/${place}`, this.present];
    const heir = this.heirOf("places", id);
    if (this.onLost && place && !heir && find("zones", zone) && !find("places", id)) this.onLost("places", id);
    return heir ? looseKey(heir.slice(zone.length + 1)) : place;
  }

  /** All but their zone, which is the host's to change. */
  followCharacter(character: { bag: Bag; sheet: Sheet; overrides?: object }): void {
    const { story, cooldowns } = character.sheet;
    for (const item of character.bag.items) this.followItem(item);
    for (const ids of [story.finished, story.owed]) {
      const present = [...ids].map((id) => this.idOf("quests", id));
      ids.clear();
      for (const id of present) ids.add(id);
    }
    for (const quests of [story.underway, story.abandoned]) {
      rekey(quests, (id) => this.idOf("quests", id));
      for (const [id, progress] of quests) {
        // It was done under one id, and begun again under the other.
        if (story.finished.has(id)) quests.delete(id);
        else quests.set(id, this.progressOf(id, progress));
      }
    }
    rekey(story.opinions, (id) => this.idOf("factions", id));
    rekey(story.chats, (id) => this.idOf("npcs", id));
    // A game may name cooldowns of its own.
    rekey(cooldowns, (id) => this.heirOf("abilities", id) ?? id);
    this.followVariables(story.variables);
    character.overrides &&= this.overridesOf(character.overrides);
  }

  followItem(item: Item): void {
    Object.assign(item, { kind: this.idOf("items", item.kind) });
    item.parcelOf &&= this.idOf("quests", item.parcelOf);
    if (item.variables) this.followVariables(item.variables);
  }

  /** Those of any holder, the world included. */
  followVariables(variables: Variables): void {
    for (const [old, was] of [...variables]) {
      const [key, value] = this.variableOf(old, was);
      if (key !== old) variables.delete(old);
      const change: Assignment = key !== old && isTally(key) ? { add: Number(value) } : { to: value };
      if (key === old || isTally(key) || !variables.has(key)) variables.set(key, assigned(variables.get(key), change));
    }
  }

  /** Only the engine's own variables hold ids. */
  variableOf(key: string, value: Value): [string, Value] {
    const [, sort, rest = ""] = /^(\w+):(.*)$/s.exec(key) ?? [];
    const inJson = <T>(follow: (record: T) => T) => value && JSON.stringify(follow(JSON.parse(`${value}`)));
    switch (sort) {
      case "once":
      case "ready":
      case "script":
      case "wait":
        return [`${sort}:${this.markOf(rest)}`, value];
      case "plot":
        return [`plot:${looseKey(this.subjectOf(rest))}`, value];
      case "dues":
      case "pardons":
        return [key.replace(/(?<=:=?)[^:=]*$/, (id) => this.idOf("factions", id)), value];
      case "memoir":
      case "detour":
        return [`${sort}:${this.personOf(rest)}`, inJson((record) => this.recordOf(record))];
      case "self": {
        const [, person = "", own = ""] = /^(.*?#\d+):(.*)$/s.exec(rest) ?? [];
        return [`self:${this.personOf(person)}:${this.variableOf(own, value)[0]}`, value];
      }
      case "arrears":
        return [`arrears:${this.creditorOf(rest)}`, inJson((prices) => this.recordOf(prices))];
      case "law":
        return [key, inJson((charges) => this.recordOf(charges))];
      case "debt":
        return [key, inJson<Debt>((debt) => this.debtOf(debt))];
      case "following":
        return [key, this.personOf(`${value}`)];
      default:
        return [key, value];
    }
  }

  /** A copy of plain data, with the present id in each field that holds one. */
  recordOf<T>(record: T, field = ""): T {
    const kind = FIELDS.get(field);
    if (typeof record === "string") {
      if (field === "victimId") return this.personOf(record) as T;
      return kind ? (this.idOf(kind, record) as T) : record;
    }
    if (Array.isArray(record))
      return record.map((each) =>
        field === "variables" ? this.variableOf(each[0], each[1]) : this.recordOf(each, field),
      ) as T;
    // A live record may hold a creature.
    if (!record || Object.getPrototypeOf(record) !== Object.prototype) return record;
    if (field === "shifts") return withKeys(record, (id) => this.idOf("factions", id)) as T;
    return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, this.recordOf(value, key)])) as T;
  }

  /** What a game's code has set. Whatever lies deeper, such as `data`, is that game's own. */
  overridesOf<T extends object>(traits: T): T {
    const entries = Object.entries(traits);
    return Object.fromEntries(
      entries.map(([key, value]) => [key, FIELDS.has(key) ? this.recordOf(value, key) : value]),
    ) as T;
  }

  private heirOf(kind: RenamedKind, id: string): string | undefined {
    return this.isEmpty ? undefined : this.heirs.get(`${kind} ${looseKey(id)}`);
  }

  /** For an id that was saved as a loose key. */
  private looseIdOf(kind: SavedKind, id: string): string {
    return this.idOf(kind, this.present.find(kind, id) ?? id);
  }

  private personOf(id: string): string {
    return id.replace(/^.*(?=#\d+$)/s, (kind) => this.idOf("npcs", kind));
  }

  /** An NPC, a zone, or `zone/place`. */
  private subjectOf(subject: string): string {
    const [first = "", ...place] = subject.split("/");
    if (place.length > 0) {
      const zone = this.looseIdOf("zones", first);
      return `${zone}/${this.placeOf(zone, looseKey(place.join("/")))}`;
    }
    const { find } = this.present;
    return find("zones", first) ?? find("npcs", first) ?? this.heirOf("zones", first) ?? this.idOf("npcs", first);
  }

  /** Whether a name of any kind, or a `zone/place`, has become the other. */
  private hasBecome(old: string, now: string): boolean {
    const [was, is] = [looseKey(old), looseKey(now)];
    if (was === is) return true;
    if (was.includes("/")) return looseKey(this.subjectOf(old)) === is;
    if (SAVED_KINDS.some((kind) => looseKey(this.heirOf(kind, old) ?? "") === is)) return true;
    return [...this.heirs].some(
      ([key, heir]) => key.startsWith("places ") && key.endsWith(`/${was}`) && looseKey(heir).endsWith(`/${is}`),
    );
  }

  private progressOf(quest: string, progress: Progress): Progress {
    const keys = this.present.quests.get(quest)?.stepKeys;
    if (this.isEmpty || !keys || !progress.steps?.some((key) => !keys.includes(key))) return progress;
    const keyNow = (old: string) => {
      const verb = old.slice(0, old.indexOf(" ") + 1);
      const isIt = (key: string) =>
        key.startsWith(verb) && this.hasBecome(old.slice(verb.length), key.slice(verb.length));
      return keys.includes(old) ? old : (keys.find(isIt) ?? old);
    };
    return { ...progress, steps: progress.steps.map(keyNow) };
  }

  /** A script's key, and for `once: per player` the kind of NPC or item that ran it. */
  private markOf(mark: string): string {
    const [, folder = "", text = "", ordinal, kind] = /^(\w+)\/(.*) (\d+)(?::([^:]*))?$/s.exec(mark) ?? [];
    // An id may have spaces in it, so the owner can seem to end in several places.
    const ends = [...text.matchAll(BEFORE_LABEL)].map(({ index }) => index);
    const quiet = this.onLost ? new Renames(this.heirs, this.present) : this;
    const hasScripts = (end: number) => this.present.scriptsOf(quiet.ownerOf(folder, text.slice(0, end)));
    const end = ends.length > 1 ? (ends.findLast(hasScripts) ?? ends[0]) : ends[0];
    if (end === undefined) return mark;
    const owner = this.ownerOf(folder, text.slice(0, end));
    const runner = kind === undefined ? "" : `:${this.heirOf(folder === "items" ? "items" : "npcs", kind) ?? kind}`;
    return `${owner} ${this.labelOf(owner, text.slice(end + 1))} ${ordinal}${runner}`;
  }

  /** The id of an NPC, a zone or a place, and then the key of its script. */
  private creditorOf(text: string): string {
    const [, id = "", old] = /^(.*?) ((?:npcs|races|classes|zones|places)\/.*)$/s.exec(text) ?? [];
    if (!old) return text;
    const mark = this.markOf(old);
    const zone = mark.split("/")[1];
    const now = this.personOf(id)
      .replace(/(?<=^zone:).*/s, (name) => this.idOf("zones", name))
      .replace(/(?<=^place:).*/s, (name) => this.heirOf("places", `${zone}/${name}`)?.slice(`${zone}/`.length) ?? name);
    return `${now} ${mark}`;
  }

  private ownerOf(folder: string, id: string): string {
    if (folder === "places") return `places/${this.subjectOf(id)}`;
    return `${folder}/${isSavedKind(folder) ? this.idOf(folder, id) : id}`;
  }

  /** A script with no name is known by its trigger's value, which may name what has been renamed. */
  private labelOf(owner: string, label: string): string {
    if (this.isEmpty) return label;
    if (label.startsWith('"')) return this.heirOf("scripts", `${owner} ${label}`) ?? label;
    const occasions = this.present.scriptsOf(owner)?.map(({ identity }) => identity!.occasion) ?? [];
    if (occasions.includes(label)) return label;
    const was = label.split(JSON_STRING);
    const isIt = (is: string[]) =>
      is.length === was.length &&
      is.every((part, at) => (at % 2 ? this.hasBecome(was[at]!.slice(1, -1), part.slice(1, -1)) : part === was[at]));
    return occasions.find((occasion) => isIt(occasion.split(JSON_STRING))) ?? label;
  }

  private debtOf(debt: Debt): Debt {
    const follow = (action: string, value: unknown) => {
      if (action === "giveObject") return this.recordOf(value);
      if (action === "startQuest" || action === "advanceQuest") return this.idOf("quests", `${value}`);
      if (action === "changeOpinion") return this.recordOf(value, "shifts");
      if (action === "setPlot") return withKeys(value as object, (subject) => this.subjectOf(subject));
      if (action !== "teleportPlayer") return value;
      const [x, y, zone] = value as [number, number, string];
      return [x, y, this.idOf("zones", zone)];
    };
    const actions = debt.actions.map(([action, value]) => [action, follow(action, value)]) as Debt["actions"];
    return { ...debt, actions, paid: this.recordOf(debt.paid) };
  }
}

const withKeys = (record: object, keyOf: (key: string) => string) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [keyOf(key), value]));

/** It keeps the order, in which players are shown their quests and standings. */
function rekey<T>(map: Map<string, T>, keyOf: (key: string) => string): void {
  const entries = [...map].map(([old, value]) => ({ old, key: keyOf(old), value }));
  map.clear();
  for (const { old, key, value } of entries) if (key === old || !map.has(key)) map.set(key, value);
}
