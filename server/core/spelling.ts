// Has the compiler find misspelt words and kinds of NPC. It objects only to a literal that the loader would refuse.
import type { z } from "zod";
import type { AnyWord } from "../sim/api/types.js";
import type { NpcKind } from "../sim/core/vocabulary.js";
import type { measureName } from "../sim/features/scripts/conditions.js";
import type { targetSchema } from "../sim/features/scripts/targets.js";

type WordsOf<Module> = Module extends unknown ? Extract<Module[keyof Module], AnyWord> : never;

type BuiltInWord =
  | { kind: "condition"; name: z.output<typeof measureName> }
  | WordsOf<
      | typeof import("../sim/features/abilities/words.js")
      | typeof import("../sim/features/combat/words.js")
      | typeof import("../sim/features/crime/words.js")
      | typeof import("../sim/features/factions/words.js")
      | typeof import("../sim/features/items/words.js")
      | typeof import("../sim/features/movement/room-words.js")
      | typeof import("../sim/features/movement/words.js")
      | typeof import("../sim/features/quests/words.js")
      | typeof import("../sim/features/routines/words.js")
      | typeof import("../sim/features/scripts/words/commands.js")
      | typeof import("../sim/features/scripts/words/creatures.js")
      | typeof import("../sim/features/scripts/words/speech.js")
      | typeof import("../sim/features/scripts/words/time.js")
      | typeof import("../sim/features/scripts/words/variables.js")
      | typeof import("../sim/features/shops/words.js")
      | typeof import("../sim/features/talk-limits/words.js")
    >;

/** Nothing fits this type, so the compiler's message names the mistake. */
interface ThereIsNo<Sort, Name> {
  misspelt: [Sort, Name];
}

type Without<Text, Separator extends string> = Text extends `${infer Head}${Separator}${infer Tail}`
  ? Without<`${Head}${Tail}`, Separator>
  : Text;

/** Whether the compiler knows too little of a name, as of `string` or `orc${number}`. */
type IsOpen<Name extends string> = Record<never, never> extends Record<Name, true> ? true : false;

/** As `looseKey`. An open name matches any. */
type Loose<Name> = Name extends string | number
  ? IsOpen<`${Name}`> extends true
    ? string
    : Without<Without<Without<Lowercase<`${Name}`>, " ">, "_">, "-">
  : never;

type FileName<Path> = Path extends `${string}/${infer Rest}` ? FileName<Rest> : Path;
type Stem<Name> = Name extends `${infer Head}.${string}` ? Head : Name;

/** The loose names that some content may use, and the input of each word. */
interface Names {
  npc: unknown;
  word: unknown;
}

type Entry<Word> = Word extends AnyWord
  ? { kind: Word["kind"]; key: Loose<Word["name"]>; input: At<Word, "input"> }
  : never;

/** Nothing, if there is no such word. */
type Lookup<Entries, Kind, Key> = Entries extends { kind: infer Kinds; key: infer Keys }
  ? [Kind, Key] extends [Kinds, Keys]
    ? Entries
    : never
  : never;

type ItemOf<List> = List extends readonly (infer Item)[] ? Item : never;
type At<Value, Key> = Value extends unknown ? (Key extends keyof Value ? Value[Key] : never) : never;
type WordsOfFeature<Feature> = Feature extends unknown
  ? "words" extends keyof Feature
    ? ItemOf<Feature["words"]>
    : AnyWord
  : never;

interface NamesIn<Content> {
  npc: Loose<KeysOf<NonNullable<At<Content, "npcs">>>> | "monster";
  word: Entry<BuiltInWord | ItemOf<At<Content, "words">> | WordsOfFeature<ItemOf<At<Content, "features">>>>;
}

type KeysOf<Value> = Value extends unknown ? keyof Value : never;

// The outline of what `Grammar` reads. The schemas of files leave these parts unknown.
declare const words: unique symbol;
type Target = z.input<typeof targetSchema>;

interface Test {
  [words]: "condition";
  of: Target;
  all: Test[];
  any: Test[];
  not: Test;
}

interface Step {
  [words]: "action";
  chance: number;
  as: Target;
  target: Target;
  if: Test;
  then: Step[];
  else: Step[];
  oneOf: { do: Step[] }[];
}

interface Script {
  when: { [words]: "trigger" };
  if: Test;
  do: Step[];
}

/** By key: what a schema says of such a part, and what it holds. */
interface ScriptParts {
  actions: [unknown[], Script[]];
  if: [unknown, Test];
  do: [unknown, Step[]];
  when: [Record<string, unknown>, Test];
}

type Filled<Shape, Key> = Key extends keyof ScriptParts
  ? ScriptParts[Key][0] extends Shape
    ? ScriptParts[Key][1]
    : Shape
  : Shape;

type Spelt<Keys, Written> = Keys extends unknown ? (Loose<Keys> extends Loose<Written> ? Keys : never) : never;
type Member<Shape, Key> = Key extends keyof Shape ? Filled<Shape[Key], Key> : never;

/** What a key leads to in any form that a shape has. */
type ShapeAt<Shape, Key> = Shape extends readonly unknown[] | CallableFunction
  ? never
  : Shape extends string
    ? never
    : string extends keyof Shape
      ? Shape[string & keyof Shape]
      : Member<Shape, Key extends keyof Shape ? Key : Spelt<keyof Shape & string, Key>>;

type WordKind<Shape> = At<Shape, typeof words>;

type CheckedWord<Value, Kind, Name, Known extends Names, Found = Lookup<Known["word"], Kind, Loose<Name>>> = [
  Found,
] extends [never]
  ? ThereIsNo<Kind, Name>
  : Checked<Value, At<Found, "input">, Known>;

type CheckedKey<Value, Key, Shape, Known extends Names> =
  string extends Loose<Key>
    ? Checked<Value, ShapeAt<Shape, string extends KeysOf<Shape> ? Key : never>, Known>
    : [ShapeAt<Shape, Key>] extends [never]
      ? [WordKind<Shape>] extends [never]
        ? Value
        : CheckedWord<Value, WordKind<Shape>, Key, Known>
      : Checked<Value, ShapeAt<Shape, Key>, Known>;

type KindsIn<Shape> = Shape extends string ? (keyof NpcKind extends keyof Shape ? Shape : never) : never;

type CheckedName<Name extends string, Shape, Known extends Names> =
  IsOpen<`${Name}`> extends true
    ? Name
    : "trigger" extends WordKind<Shape>
      ? [Lookup<Known["word"], "trigger", Loose<Name>>] extends [never]
        ? ThereIsNo<"trigger", Name>
        : Name
      : [KindsIn<Shape>] extends [never]
        ? Name
        : Loose<Stem<FileName<`${Name}`>>> extends Known["npc"] | ItemOf<At<KindsIn<Shape>, "npcKindOr">>
          ? Name
          : ThereIsNo<"NPC", Name>;

/** The `value` of a script is that of its trigger. */
type WithValue<Shape, When, Known extends Names> = Shape extends Script
  ? Shape & { value: At<Lookup<Known["word"], "trigger", Loose<When>>, "input"> }
  : Shape;

/** `Value`, with `ThereIsNo` in place of each mistake. */
type Checked<Value, Shape, Known extends Names> = unknown extends Value | Shape
  ? Value
  : [Shape] extends [never]
    ? Value
    : Value extends string
      ? CheckedName<Value, Shape, Known>
      : Value extends CallableFunction | number | boolean | null | undefined
        ? Value
        : Value extends readonly unknown[]
          ? { [Index in keyof Value]: Checked<Value[Index], ItemOf<Shape>, Known> }
          : { [Key in keyof Value]: CheckedKey<Value[Key], Key, WithValue<Shape, At<Value, "when">, Known>, Known> };

type CheckedContent<Content, Shape> = Checked<Content, Omit<Shape, "grid" | "words" | "features">, NamesIn<Content>>;

/** It is `Shape` itself unless something is misspelt, so that the compiler's own checks of an object literal remain. */
export type WellSpelt<Content, Shape> = [Content] extends [CheckedContent<Content, Shape>]
  ? Shape
  : Content & CheckedContent<Content, Shape>;
