import { hash } from "node:crypto";
import { z } from "zod";
import type { Position } from "../../formats/problem.js";
import { addTo } from "../../sim/core/lists.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { conditionsOf } from "../../sim/features/decisions/decisions.js";
import type { Grammar } from "../../sim/features/scripts/grammar.js";
import type { Script, ScriptIndex, Step, Test } from "../../sim/features/scripts/script.js";
import type { OwnerKind } from "../../sim/features/scripts/stage.js";
import type { Trigger } from "../../sim/features/scripts/word.js";
import type { Path } from "../conform.js";
import type { NpcFile, NpcFiles } from "../creatures/npcs.js";
import type { Checked, Reader } from "../reader.js";
import { checkCombinations } from "./combinations.js";
import type { PlacedMention } from "./mentions.js";

export interface ReadScript extends Script {
  formerly?: { names: string[]; at: Position };
  /** The places, variables, signals and commands that it names, to be checked against the whole world. */
  mentions: PlacedMention[];
}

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
  hash(
    "sha1",
    JSON.stringify(steps, (key, value) => (key === "word" ? value.name : value)),
    "base64url",
  ).slice(0, 8);

const placed = (checked: Checked<unknown>) =>
  checked.mentions.map(({ kind, value, path }) => ({ kind, value, path, at: () => checked.at(path) }));

const clauseOf = (checked: Checked<unknown>, test?: Test, steps: Step[] = [], trigger = IN_TALK): ReadScript => {
  const { file, line, column } = checked.at([]);
  const always = { trigger, value: undefined as never, chance: 100, cooldown: 0, once: false };
  const names = { key: `${file}:${line}:${column}`, source: { file, line } };
  return { ...always, ...names, test, steps, mentions: placed(checked) };
};

/** Stands for a file among the scripts, so that the variables in its texts are checked with theirs. */
export const textsOf = (file: Checked<unknown>) => clauseOf(file);

type Holder = Checked<{ actions: unknown[]; type?: string }>;

/** Reads the `actions` of every file, each script by itself so that one mistake hides no other. */
export class ScriptLoader {
  constructor(
    private readonly reader: Reader,
    private readonly grammar: Grammar,
  ) {}

  read(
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
          mentions: placed(checked),
        };
        return this.checked(script, kind, checked);
      });
      siblings.push(...scripts);
      return siblings;
    });
  }

  /** Reads an `if` or a `do` that stands outside a script, and adds it to `found`. `at` is given paths into it. */
  readClause(
    key: "if" | "do",
    raw: unknown,
    at: Checked<unknown>["at"],
    found: ReadScript[],
    trigger?: Trigger,
  ): ReadScript | undefined {
    if (raw === undefined) return undefined;
    const positionOf = (path: Path, part?: "key" | "value") => at(path.slice(1), part);
    const checked = this.reader.check({ value: { [key]: raw }, positionOf }, this.grammar.clause);
    if (!checked?.isWhole) return undefined;
    found.push(this.checked(clauseOf(checked, checked.value.if, checked.value.do, trigger), "creature", checked));
    return found.at(-1);
  }

  /** The same, for one that is at `path` in a file. */
  clauseIn(file: Checked<unknown>, path: Path, raw: unknown, found: ReadScript[]): ReadScript | undefined {
    const at: Checked<unknown>["at"] = (inner, part) => file.at([...path, ...inner], part);
    return this.readClause(path.at(-1) as "if" | "do", raw, at, found);
  }

  /** Reads each `when` in the decisions of NPCs. The clauses are keyed by what was written. */
  readDecisions(files: NpcFiles["files"]): Map<object, ReadScript> {
    const read = ({ value, at }: NpcFile) =>
      value.decisions.flatMap(conditionsOf).flatMap(([path, when]) => {
        const inner: NpcFile["at"] = (rest, part) => at([...path, ...rest], part);
        const clause = this.readClause("if", when, inner, [], IN_DECISION);
        return clause ? [[when, clause] as const] : [];
      });
    return new Map(
      [...files].flatMap(([id, file]) =>
        file?.value.decisions.length ? this.reader.remember(`decisions ${id}`, [file], () => read(file)) : [],
      ),
    );
  }

  /** By id. Each file has its types' scripts, and then its own. */
  readAll(
    folder: string,
    kind: OwnerKind,
    files: ReadonlyMap<string, Holder | undefined>,
  ): Map<string, readonly ReadScript[]> {
    const all = new Map<string, readonly ReadScript[]>();
    const own = (id: string, file = files.get(id)) =>
      file ? this.read(`${folder}/${id}`, kind, file, ["actions"], file.value.actions) : [];
    for (const first of files.keys()) {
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

export type ScriptShelves = {
  [Shelf in Exclude<keyof ScriptIndex, "all" | "triggers">]: Map<string, readonly ReadScript[]>;
};

export function bindScripts(
  shelves: ScriptShelves,
  clauses: readonly ReadScript[],
): ScriptIndex & { all: ReadonlySet<ReadScript> } {
  const all = new Set<ReadScript>();
  for (const shelf of Object.values(shelves))
    for (const scripts of shelf.values()) for (const script of scripts) all.add(script);
  const triggers = new Map<Trigger, unknown[]>();
  for (const { trigger, value } of all) addTo(triggers, trigger, value);
  for (const clause of clauses) all.add(clause);
  return { ...shelves, all, triggers };
}
