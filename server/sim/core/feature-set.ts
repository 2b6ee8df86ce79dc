import { z } from "zod";
import { duties } from "./behaviours/duties.js";
import type { Behaviour } from "./behaviours/mind.js";
import type { Command } from "./commands/command.js";
import { help } from "./commands/interpreter.js";
import { coreKeys, type Schemas, schemasWith } from "./definitions.js";
import { coreEvents, type EventDefinition, type EventType } from "./events.js";
import type { Feature } from "./feature.js";
import { looseKey } from "./vocabulary.js";

declare module "./definitions.js" {
  interface Definitions {
    features: FeatureSet;
  }
}

/** A list of features, checked, with all that they add to content and to play. */
export class FeatureSet {
  readonly schemas: Schemas;
  readonly events: ReadonlyMap<EventType, EventDefinition<unknown>>;
  readonly commands: readonly Command[];
  readonly words: NonNullable<Feature["words"]>;
  /** The weightiest first. */
  readonly behaviours: readonly Behaviour[];
  private readonly byWord: ReadonlyMap<string, Command>;

  /** Throws if a feature comes before one that it needs, or if two claim one name. */
  constructor(readonly list: readonly Feature[]) {
    for (const [index, { name, needs }] of list.entries()) {
      const missing = needs.find((needed) => !list.slice(0, index).some((other) => other.name === needed));
      if (missing) throw new Error(`The feature "${name}" needs "${missing}", which must be listed before it.`);
    }
    unique(
      "feature",
      list.map((feature) => [feature.name, feature]),
    );
    const keysOf = (file: keyof typeof coreKeys) => {
      const added = list.flatMap(({ keys }) => Object.entries(keys?.[file] ?? {}));
      // Content may write a key in any case, so `fleeat` would take the place of `fleeAt`.
      unique(`${file} key`, [...Object.entries<unknown>(coreKeys[file]), ...added], looseKey);
      const [required] = added.find(([, schema]) => !z.safeParse(schema, undefined).success) ?? [];
      if (required) throw new Error(`The ${file} key "${required}" must be optional, or have a default.`);
      return Object.fromEntries(added) as never;
    };
    this.schemas = schemasWith(
      { npc: keysOf("npc"), personality: keysOf("personality"), player: keysOf("player"), rules: keysOf("rules") },
      (rules) => list.flatMap(({ checkRules }) => checkRules?.(rules) ?? []),
    );
    const events = [coreEvents, ...list.map(({ events = {} }) => events)].flatMap(Object.entries);
    this.events = unique("event", events as [EventType, EventDefinition][]);
    this.commands = [...list.flatMap(({ commands = [] }) => commands as readonly Command[]), help];
    this.byWord = unique(
      "command",
      this.commands.flatMap((command) => command.words.map((word) => [word, command])),
    );
    this.words = list.flatMap(({ words = [] }) => words);
    this.behaviours = [...duties, ...list.flatMap(({ behaviours = [] }) => behaviours)].sort(
      (a, b) => b.scores.base() - a.scores.base(),
    );
    unique(
      "behaviour",
      this.behaviours.map((behaviour) => [behaviour.name, behaviour]),
    );
    for (const { name, dependsOn } of this.behaviours) {
      const unknown = dependsOn?.find((key) => !Object.hasOwn(this.schemas.npc.shape, key));
      if (unknown) throw new Error(`The behaviour "${name}" needs the NPC key "${unknown}", which no feature has.`);
    }
  }

  requireEvent(type: EventType): void {
    if (!this.events.has(type)) throw new Error(`No feature declares the event "${type}".`);
  }

  commandNamed(word: string): Command | undefined {
    return this.byWord.get(word.toLowerCase());
  }
}

function unique<Name extends string, Thing>(
  what: string,
  entries: (readonly [Name, Thing])[],
  spelling = (name: string) => name,
): Map<Name, Thing> {
  const taken = new Set<string>();
  for (const [name] of entries) {
    if (taken.has(spelling(name))) throw new Error(`The ${what} "${name}" is defined twice. Choose another name.`);
    taken.add(spelling(name));
  }
  return new Map(entries);
}
