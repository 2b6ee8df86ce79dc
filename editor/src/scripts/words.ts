import type { Json, KeyPath, Word } from "../../../server/protocol/editor.js";
import type { Choice } from "../controls/picker.js";
import { useForm } from "../forms/context.js";
import { blank, formFor, formsOf, type Schema } from "../forms/schema.js";
import { capitalised, plain, spaced } from "../wording.js";

const VALUE = "{value}";

/** What a word's sentence says before its value, and after it to the end of the clause. The rest is help. */
export function phraseOf({ name, sentence }: Word): { before: string; after: string } {
  const [start = "", rest = ""] = plain(sentence).split(VALUE);
  const [before = "", more] = start.split(/[.:](?:\s|$)/);
  if (before.trim() === "") return { before: capitalised(spaced(name)), after: "" };
  return { before: before.trim(), after: more === undefined ? rest.split(/[.,:]/)[0]!.trim() : "" };
}

/** Such as "towards the target", for a word that takes `true` in place of a value. */
export const meaningOfTrue = ({ sentence }: Word) => plain(/`true` ([^.]+)/.exec(sentence)?.[1]);

export function takesValue({ args, sentence }: Word): boolean {
  const schema = (args ?? { not: {} }) as Schema;
  if (schema.const !== undefined || schema.not) return false;
  return sentence.includes(VALUE) || Boolean(schema.type ?? schema.anyOf ?? schema.oneOf);
}

export const helpOf = ({ sentence }: Word) => plain(sentence).replace(VALUE, "…");

export function choiceOfWord(word: Word): Choice {
  const { before, after } = phraseOf(word);
  const label = takesValue(word) ? `${before} … ${after}`.trim() : before;
  const help = helpOf(word);
  const hint = help.startsWith(label) ? help.slice(label.length).replace(/^[.,:\s]+/, "") : help;
  return { value: word.name, label, hint, badge: spaced(word.name) };
}

/** The value to start with. On changing `say` to `echo`, the text stays. */
export function valueFor(word: Word, old?: { word: Word | undefined; value: Json | undefined }): Json {
  if (!takesValue(word)) return true;
  const schema = word.args as Schema;
  const form = old?.value === undefined ? undefined : formFor(formsOf(schema), old.value);
  const oldForm = form && old?.word && formFor(formsOf(old.word.args as Schema), old.value!);
  const namesTheSame = oldForm && !form.enum && !form.properties && `${form.refersTo}` === `${oldForm.refersTo}`;
  return namesTheSame ? old!.value! : blank(schema);
}

/** The words of one kind: all of them, and those that the owner of the script at `path` may use. */
export function useWords(kind: Word["kind"], path: KeyPath) {
  const { schemas, draft } = useForm();
  const inZone = path[0] === "places" ? "place" : "zone";
  const owner = draft.kind === "zone" ? inZone : draft.kind === "item" ? "item" : "creature";
  const all = schemas.words.filter((word) => word.kind === kind);
  return {
    named: (name: Json | undefined) => all.find((word) => word.name === name),
    choices: all.filter(({ owners }) => owners?.includes(owner) ?? true).map(choiceOfWord),
  };
}
