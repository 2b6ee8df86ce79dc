import { path } from "../formats/platform.js";
import { type Problem, problemAt, startOf } from "../formats/problem.js";
import type { Steps } from "../formats/steps.js";
import { type Kind, looseKey } from "../sim/core/vocabulary.js";
import type { Draft, Listed } from "./draft.js";
import { suggest } from "./suggest.js";

export const DATA_FILE = /\.(lpml|json5|json)$/i;
export const BRAIN_FILE = /\.(aiml|set|map|substitution|properties|pdefaults)$/i;
const MAX_FOLDER_DEPTH = 8;

export const KINDS: Record<Kind, { noun: string; file: string; builtIn: string[] }> = {
  zones: { noun: "zone", file: "zones/ID/zone.lpml", builtIn: [] },
  npcs: { noun: "NPC", file: "npcs/ID.lpml", builtIn: ["monster"] },
  races: { noun: "race", file: "races/ID.lpml", builtIn: ["human", "ghost"] },
  items: { noun: "item", file: "items/ID.lpml", builtIn: [] },
  classes: { noun: "class", file: "classes/ID.lpml", builtIn: [] },
  tables: { noun: "table", file: "tables/ID.lpml", builtIn: [] },
  abilities: { noun: "ability", file: "abilities/ID.lpml", builtIn: [] },
  personalities: { noun: "personality", file: "personalities/ID.aiml or .lpml", builtIn: [] },
  dialogs: { noun: "dialog", file: "dialogs/ID.lpml", builtIn: [] },
  factions: { noun: "faction", file: "factions/ID.lpml", builtIn: [] },
  quests: { noun: "quest", file: "quests/ID.lpml", builtIn: [] },
  pictures: { noun: "picture", file: "pictures/ID.png", builtIn: [] },
};

export interface Entry {
  id: string;
  file: string;
  isCode?: boolean;
  /** A personality that has AIML and no LPML file. */
  isChatOnly?: boolean;
}

/** Whether a file is of a type that the catalog looks for. */
export const mayBeListed = (file: string) =>
  DATA_FILE.test(file.replace(/\.txt$/i, "")) || /\.png$/i.test(file) || BRAIN_FILE.test(file);

const stem = (name: string) => path.parse(name).name;

/** Which files a content folder has, and the id of each. */
export class Catalog {
  worldFile?: string;
  /** Whether the game draws for itself, so that no picture or tileset needs a file. */
  hasOwnArt = false;
  private readonly byKind = new Map<Kind, Map<string, Entry>>();
  /** Each file of AIML, sets or the like, and the name under which it lies in `personalities/`. */
  readonly chatFiles: { name: string; file: string; isLoose: boolean }[] = [];
  private readonly advice = new Map<string, string>();

  constructor(
    private readonly root: string,
    private readonly npcsInCode: readonly string[],
    private readonly problems: Problem[],
    private readonly draft: Draft,
  ) {}

  /** It is empty until this has run. */
  *scan(): Steps {
    const { root, npcsInCode } = this;
    this.worldFile = this.findDataFile(root, "world");
    yield* this.scanKinds(root);
    for (const { name, file } of this.chatFiles)
      if (/\.aiml$/i.test(file) && !this.byKind.get("personalities")?.has(looseKey(name)))
        this.add("personalities", name, file, { isChatOnly: true });
    for (const id of npcsInCode) this.add("npcs", id, `defineNpc("${id}")`, { isCode: true });
    for (const { id, file } of this.entries("tables")) {
      if (this.resolve(["items"], id))
        this.complain(file, `"${id}" is an item too, and loot could mean either. Rename one.`);
    }
  }

  entries(kind: Kind): Entry[] {
    return [...(this.byKind.get(kind)?.values() ?? [])];
  }

  find(kind: Kind, id: string): Entry | undefined {
    return this.byKind.get(kind)?.get(looseKey(id));
  }

  /** Sets and the like that lie loose in `personalities/`, under no personality's name, belong to all that have AIML. */
  chatFilesOf(personality: string): string[] {
    const own = this.chatFiles.filter(({ name }) => looseKey(name) === looseKey(personality));
    const shared = this.chatFiles.filter(({ name, isLoose }) => isLoose && !this.resolve(["personalities"], name));
    return own.some(({ file }) => /\.aiml$/i.test(file)) ? [...shared, ...own].map(({ file }) => file) : [];
  }

  /** The id that a reference means. It may be a path, and may have an extension. */
  resolve(kinds: readonly Kind[], reference: string): string | undefined {
    const name = reference.slice(reference.lastIndexOf("/") + 1);
    const id = this.idOf(kinds, looseKey(name)) ?? this.idOf(kinds, looseKey(stem(name)));
    const mayBeAny = kinds[0] === "pictures" && (this.hasOwnArt || !this.byKind.has("pictures"));
    return id ?? (mayBeAny ? reference : undefined);
  }

  /** Remembered, because one mistake may be repeated in thousands of spawns. */
  explainUnknown(kinds: readonly Kind[], reference: string): string {
    const key = `${kinds}/${reference}`;
    if (!this.advice.has(key)) {
      const { noun, file, builtIn } = KINDS[kinds[0]!];
      const known = [
        ...kinds.flatMap((kind) => this.entries(kind)).map(({ id }) => id),
        ...(noun === "NPC" ? [] : builtIn),
      ];
      const advice = suggest(stem(reference), known, `To define it, add ${file.replace("ID", () => stem(reference))}.`);
      this.advice.set(key, `there is no ${noun} "${reference}". ${advice}`);
    }
    return this.advice.get(key)!;
  }

  private idOf(kinds: readonly Kind[], key: string): string | undefined {
    for (const kind of kinds) {
      const id = this.byKind.get(kind)?.get(key)?.id ?? KINDS[kind].builtIn.find((id) => id === key);
      if (id !== undefined) return id;
    }
    return undefined;
  }

  private *scanKinds(folder: string, inZone = false): Steps {
    for (const entry of this.list(folder)) {
      const kind = entry.name.toLowerCase();
      if (entry.isFile()) continue;
      const inside = path.join(folder, entry.name);
      if (!Object.hasOwn(KINDS, kind)) {
        const meant = Object.keys(KINDS).find((plural) => KINDS[plural as Kind].noun.toLowerCase() === kind);
        if (meant) this.complain(inside, `this folder is not loaded. Did you mean "${meant}"?`, "warning");
      } else if (entry.isSymbolicLink())
        this.complain(inside, "links to folders are not followed. Move the folder here.");
      else if (kind !== "zones") yield* this.scanFiles(kind as Kind, inside, 1);
      else if (!inZone) yield* this.scanZones(inside);
    }
  }

  private *scanZones(folder: string): Steps {
    for (const entry of this.list(folder)) {
      const inside = path.join(folder, entry.name);
      const file = entry.isDirectory() ? this.findDataFile(inside, "zone") : undefined;
      if (file) {
        this.add("zones", entry.name, file);
        yield* this.scanKinds(inside, true);
        yield;
      } else if (!entry.isFile() || DATA_FILE.test(entry.name)) {
        this.complain(inside, `this is not a zone. A zone is a folder with a zone.lpml in it.`, "warning");
      }
    }
  }

  private *scanFiles(kind: Kind, folder: string, depth: number, topFolder?: string): Steps {
    for (const entry of this.list(folder)) {
      yield;
      // `path.join` is slow for thousands of files, and the folder has been through it.
      const inside = folder + path.sep + entry.name;
      if (!entry.isDirectory()) {
        if ((kind === "pictures" ? /\.png$/i : DATA_FILE).test(entry.name)) this.add(kind, stem(entry.name), inside);
        else if (kind === "personalities" && BRAIN_FILE.test(entry.name))
          this.chatFiles.push({ name: topFolder ?? stem(entry.name), file: inside, isLoose: topFolder === undefined });
        else if (/\.aiml$/i.test(entry.name))
          this.complain(inside, 'this file is not loaded. Move it to "personalities".', "warning");
        else if (/\.txt$/i.test(entry.name) && [DATA_FILE, BRAIN_FILE].some((type) => type.test(stem(entry.name)))) {
          this.complain(inside, 'this file is not loaded. Take ".txt" off its name.', "warning");
        }
      } else if (depth < MAX_FOLDER_DEPTH) yield* this.scanFiles(kind, inside, depth + 1, topFolder ?? entry.name);
      else this.complain(inside, `folders may be nested ${MAX_FOLDER_DEPTH} deep. Move these files up.`);
    }
  }

  private findDataFile(folder: string, name: string): string | undefined {
    const [first, ...others] = this.list(folder)
      .filter((entry) => DATA_FILE.test(entry.name) && stem(entry.name).toLowerCase() === name)
      .map((entry) => path.join(folder, entry.name));
    for (const other of others) this.complain(other, `${first} is the ${name} file too. Remove one of them.`);
    const asText = !first && this.list(folder).find((entry) => entry.name.toLowerCase() === `${name}.lpml.txt`);
    if (asText) this.complain(path.join(folder, asText.name), 'this file is not loaded. Take ".txt" off its name.');
    return first;
  }

  private add(kind: Kind, id: string, file: string, marks?: Partial<Entry>): void {
    const entries = this.byKind.get(kind) ?? this.byKind.set(kind, new Map()).get(kind)!;
    const key = looseKey(id);
    const duplicate = entries.get(key);
    if (duplicate)
      this.complain(file, `the ${KINDS[kind].noun} "${id}" is also defined in ${duplicate.file}. Rename one of them.`);
    else entries.set(key, { id, file, ...marks });
  }

  /** In order of name, so that every machine loads the same world. Names that begin with `.`, `_` or `~` are left out. */
  private list(folder: string): Listed[] {
    try {
      const entries = this.draft.list(folder).filter(({ name }) => !/^[._~]/.test(name));
      return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const message =
        code === "ENOTDIR"
          ? "this is a file. Name a content folder, or if `populace build` wrote it, import it and give its value."
          : `this folder cannot be read (${code}). Check its name and permissions.`;
      this.complain(folder, message);
      return [];
    }
  }

  private complain(file: string, message: string, severity?: Problem["severity"]): void {
    this.problems.push(problemAt(startOf(file), message, severity));
  }
}
