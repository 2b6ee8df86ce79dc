import type { Json, KeyPath, Word } from "../../../server/protocol/editor.js";
import { Icon } from "../controls/icon.js";
import { InlineSelect } from "../controls/inline-select.js";
import { type Choice, PickButton } from "../controls/picker.js";
import { pathKey, useForm } from "../forms/context.js";
import { useAdd } from "../forms/entries.js";
import { Cell, choiceOf, keysLeft, propertyOf } from "../forms/object-field.js";
import { Problems } from "../forms/problems.js";
import { blank, type Schema } from "../forms/schema.js";
import { isObject, type JsonObject } from "../json.js";
import { titled } from "../wording.js";
import { choiceOfWord, helpOf, meaningOfTrue, phraseOf, takesValue } from "./words.js";

interface SelectProps {
  label: string;
  /** Absent for a word that the game does not have. */
  word?: Word;
  name: string;
  choices: Choice[];
  onChange(name: string): void;
}

export function WordSelect({ label, word, name, choices, onChange }: SelectProps) {
  const listed = choices.find(({ value }) => value === name);
  const current = listed ?? (word ? choiceOfWord(word) : { value: name, label: name || "Choose…" });
  return (
    <InlineSelect
      look={`word ${word?.kind ?? "structure"}`}
      label={label}
      help={word ? helpOf(word) : current.hint}
      value={name}
      options={listed ? choices : [current, ...choices]}
      onChange={onChange}
    >
      {word ? phraseOf(word).before : current.label.replace(" …", "")}
    </InlineSelect>
  );
}

/** A word's value, and the words that follow it. */
export function WordValue({ word, value, path }: { word: Word; value: Json | undefined; path: KeyPath }) {
  const { Field } = useForm();
  if (!takesValue(word)) return <Problems path={path} />;
  const after = value === true ? meaningOfTrue(word) : phraseOf(word).after;
  const label = titled(word.name);
  return (
    <span class="word-value" data-path={pathKey(path)}>
      <Field schema={word.args as Schema} value={value} path={path} label={label} isOptional={word.isOptional} />
      {after && !isObject(value) && <span class="after">{after}</span>}
    </span>
  );
}

interface OptionsProps {
  /** Of the keys that may stand beside the word, such as `chance`. */
  schema: Schema;
  object: JsonObject;
  path: KeyPath;
}

/** Every key that is not `spoken` in the sentence, so that a stray one can be seen and removed. */
export const Options = ({ spoken, ...props }: OptionsProps & { spoken: string[] }) => (
  <>
    {Object.keys(props.object)
      .filter((key) => !spoken.includes(key))
      .map((key) => (
        <Cell key={key} name={key} {...props} />
      ))}
  </>
);

export function OptionsButton({ schema, object, path, label }: OptionsProps & { label: string }) {
  const add = useAdd();
  const left = keysLeft(schema, Object.keys(object));
  if (left.length === 0) return null;
  return (
    <PickButton
      look="quiet icon-button"
      title={`Options of ${label}`}
      choices={() => left.map((key) => choiceOf(schema, key))}
      onPick={(key) => add([...path, key], blank(propertyOf(schema, key)))}
    >
      <Icon name="options" />
    </PickButton>
  );
}

export const CHANCE: Schema = { type: "number", default: 100, description: "The chance of it, as a percentage." };
