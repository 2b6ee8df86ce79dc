import type { z } from "zod";
import { fileKinds } from "../../loading/file-kinds.js";
import { toJsonSchema } from "../../loading/json-schemas.js";
import type { Json, Schemas, Word } from "../../protocol/editor.js";
import type { Grammar } from "../../sim/features/scripts/grammar.js";
import { targetSchema } from "../../sim/features/scripts/targets.js";
import type { AnyWord } from "../../sim/features/scripts/word.js";

const convert = (schema: z.ZodType) => toJsonSchema(schema) as Json;

function describe(word: AnyWord): Word {
  const { kind, name, sentence, args, owners } = word;
  const common = { kind, name, sentence, args: convert(args), owners: owners && [...owners] };
  const isOptional = args.safeParse(undefined).success;
  if (word.kind === "trigger") return { ...common, isOptional, hasCause: word.hasCause, canPrevent: word.canPrevent };
  if (word.kind === "condition") return { ...common, isAboutSomeone: word.isAboutSomeone };
  return { ...common, performer: word.performer, target: word.target };
}

/** The schemas that check content, for making forms from. */
export function schemasOf({ features, triggers, conditions, actions }: Grammar): Schemas {
  const files = Object.entries(fileKinds(features)).map(([kind, { schema }]) => [kind, convert(schema)]);
  return {
    files: Object.fromEntries(files),
    target: convert(targetSchema),
    words: [...triggers, ...conditions, ...actions].map(describe),
  };
}
