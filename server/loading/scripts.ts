import { z } from "zod";
import { sha1 } from "../formats/platform.js";
import type { Steps } from "../formats/steps.js";
import { classSchema, raceSchema } from "../sim/core/creatures/race.js";
import { addTo } from "../sim/core/lists.js";
import type { Checked, NpcFile, Path } from "../sim/core/load.js";
import { looseKey } from "../sim/core/vocabulary.js";
import { itemSchema } from "../sim/features/items/item.js";
import type { ReadScript } from "../sim/features/scripts/checks.js";
import { checkCombinations } from "../sim/features/scripts/combinations.js";
import type { Grammar } from "../sim/features/scripts/grammar.js";
import type { ScriptIndex, Step, Test } from "../sim/features/scripts/script.js";
import type { OwnerKind } from "../sim/features/scripts/stage.js";
import type { Trigger } from "../sim/features/scripts/word.js";
import type { Reader } from "./reader.js";
import type { ZoneFile } from "./zones/schema.js";

/** The trigger of every clause. Nothing raises it. */
const IN_TALK: Trigger = {
  kind: "trigger",
  name: "talk",
  args: z.never(),
  sentence: "",
  hasCause: true,
  isInline: true,
  isEarned: true,
};

/** The same for the conditions of a decision, which nobody sets off. */
const IN_DECISION: Trigger = { ...IN_TALK, name: "decision", hasCause: false };

/** Of the steps as they were read, so that layout and spelling do not count. It is saved with a spent `once`. */
const digestOf = (steps: readonly Step[]) =>
  sha1(JSON.stringify(steps, (key, value) => (key === "word" ? value.name : value))).slice(0, 8);

const clauseOf = (checked: Checked<unknown>, test?: Test, steps: Step[] = [], trigger = IN_TALK): ReadScript => {
  const { file, line, column } = checked.at([]);
  const always = { trigger, value: undefined as never, chance: 100, cooldown: 0, once: false };
  const names = { key: `${file}:${line}:${column}`, source: { file, line } };
  return { ...always, ...names, test, steps, mentions: checked.mentions };
};

type Holder = Checked<{ actions: unknown[]; type?: string }>;

/** Reads the `actions` of every file, each script by itself so that one mistake hides no other. */
export class ScriptLoader {
  constructor(
    private readonly reader: Reader,
    private readonly grammar: Grammar,
  ) {}

  private read(
    owner: string,
    kind: OwnerKind,
    file: Checked<unknown>,
    path: Path,
    raw: readonly unknown[],
  ): readonly ReadScript[] {
    if (raw.length === 0) return [];
    return this.reader.remember(`scripts ${owner}`, [file], () => {
      const ordinals = new Map<string, number>();
      const siblings: ReadScript[] = [];
      const scripts = raw.flatMap((written, index) => {
        const positionOf = (inner: Path, part?: "key" | "value") => file.at([...path, index, ...inner], part);
        const checked = this.reader.check({ value: written, positionOf }, this.grammar.script);
        if (!checked?.isWhole) return [];
        const { when, name, formerly, value, chance, cooldown, once, if: test, do: steps } = checked.value;
        const trigger = this.grammar.triggers.find((trigger) => trigger.name === when)!;
        const occasion = `${when} ${JSON.stringify(value)}`;
        const quoted = name && `"${looseKey(name)}"`;
        const label = quoted ?? occasion;
        const ordinal = (ordinals.get(label) ?? 0) + 1;
        ordinals.set(label, ordinal);
        const { file: where, line } = checked.at([]);
        const script = {
          key: `${owner} ${label} ${ordinal}`,
          identity: { file: owner, name: quoted, occasion, ordinal, digest: digestOf(steps), siblings },
          source: { name, file: where, line },
          formerly: formerly && { names: formerly, at: checked.at(["formerly"]) },
          value: value as never,
          chance,
          cooldown,
          once,
          trigger,
          test,
          steps,
          mentions: checked.mentions,
        };
        return this.checked(script, kind, checked);
      });
      siblings.push(...scripts);
      return siblings;
    });
  }

  /** Reads an `if` or a `do` that stands outside a script. `at` is given paths into it. */
  readClause(key: "if" | "do", raw: unknown, at: Checked<unknown>["at"], trigger?: Trigger): ReadScript | undefined {
    if (raw === undefined) return undefined;
    const positionOf = (path: Path, part?: "key" | "value") => at(path.slice(1), part);
    const checked = this.reader.check({ value: { [key]: raw }, positionOf }, this.grammar.clause);
    if (!checked?.isWhole) return undefined;
    const clause = this.checked(clauseOf(checked, checked.value.if, checked.value.do, trigger), "creature", checked);
    this.reader.clauses.push(clause);
    return clause;
  }

  /** The same, for one that is at `path` in a file. */
  clauseIn(file: Checked<unknown>, path: Path, raw: unknown, hasCause = true): ReadScript | undefined {
    const at: Checked<unknown>["at"] = (inner, part) => file.at([...path, ...inner], part);
    return this.readClause(path.at(-1) === "do" ? "do" : "if", raw, at, hasCause ? IN_TALK : IN_DECISION);
  }

  /** An empty clause stands for the file, so that the variables in its texts are checked with those of scripts. */
  checkTexts(file: Checked<unknown>): void {
    this.reader.clauses.push(clauseOf(file));
  }

  /** Call it once every clause has been read. */
  *index(npcFiles: ReadonlyMap<string, NpcFile>, zoneFiles: ReadonlyMap<string, ZoneFile>): Steps<ScriptIndex> {
    const { reader } = this;
    const byOwner = {
      npcs: yield* this.readAll("npcs", "creature", npcFiles),
      races: yield* this.readAll("races", "creature", yield* reader.readAll("races", raceSchema)),
      classes: yield* this.readAll("classes", "creature", yield* reader.readAll("classes", classSchema)),
      items: yield* this.readAll("items", "item", yield* reader.readAll("items", itemSchema)),
      zones: yield* this.readAll("zones", "zone", zoneFiles),
      places: new Map<string, readonly ReadScript[]>(),
    };
    for (const [id, file] of zoneFiles) {
      for (const [name, { actions }] of Object.entries(file.value.places)) {
        const key = `${id}/${looseKey(name)}`;
        const scripts = this.read(`places/${key}`, "place", file, ["places", name, "actions"], actions);
        if (scripts.length > 0) byOwner.places.set(key, scripts);
        yield;
      }
    }
    const all = new Set(Object.values(byOwner).flatMap((scripts) => [...scripts.values()].flat()));
    const triggers = new Map<Trigger, unknown[]>();
    for (const { trigger, value } of all) addTo(triggers, trigger, value);
    for (const clause of reader.clauses) all.add(clause);
    return { ...byOwner, all, triggers };
  }

  /** By id. Each file has its types' scripts, and then its own. */
  private *readAll(
    folder: string,
    kind: OwnerKind,
    files: ReadonlyMap<string, Holder>,
  ): Steps<Map<string, readonly ReadScript[]>> {
    const all = new Map<string, readonly ReadScript[]>();
    const own = (id: string, file = files.get(id)) =>
      file ? this.read(`${folder}/${id}`, kind, file, ["actions"], file.value.actions) : [];
    for (const first of files.keys()) {
      yield;
      const lineage = new Set<string>();
      let id: string | undefined = first;
      for (; id !== undefined && !all.has(id) && !lineage.has(id); id = files.get(id)?.value.type) lineage.add(id);
      let scripts = all.get(id ?? "") ?? [];
      for (const heir of [...lineage].reverse()) {
        scripts = scripts.concat(own(heir));
        all.set(heir, scripts);
      }
    }
    return new Map([...all].filter(([, scripts]) => scripts.length > 0));
  }

  private checked(script: ReadScript, kind: OwnerKind, { at }: Checked<unknown>): ReadScript {
    checkCombinations(script, kind, (inner, message, severity) => this.reader.report(at(inner), message, severity));
    return script;
  }
}
