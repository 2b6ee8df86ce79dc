import type { Json } from "../../../server/protocol/editor.js";
import type { Choice } from "../controls/picker.js";
import { type FieldProps, pathKey, useForm } from "../forms/context.js";
import { AddButton, AddPicker, Entry, RemoveButton, useAdd } from "../forms/entries.js";
import { Problems } from "../forms/problems.js";
import type { Schema } from "../forms/schema.js";
import { asList, asObject, withEntry } from "../json.js";
import { titled } from "../wording.js";
import { WordSelect, WordValue } from "./sentence.js";
import { useWords, valueFor } from "./words.js";

const CONDITION: Schema = { holds: "condition" };

const STRUCTURES: (Choice & { start: Json })[] = [
  { value: "all", label: "All of these hold", start: [{}] },
  { value: "any", label: "Any of these holds", start: [{}] },
  { value: "not", label: "It is not so that", start: {} },
  { value: "of", label: "Asked of", hint: "Whom it asks about, in place of whoever set it off.", start: "self" },
];

/** The members of `all` or `any`. */
function Group({ value, path, label }: Omit<FieldProps, "schema">) {
  const { Field } = useForm();
  const add = useAdd();
  const list = asList(value);
  return (
    <div class="entries nested" data-path={pathKey(path)}>
      {list.map((test, index) => {
        const own = { path: [...path, index], label: `${label} ${index + 1}` };
        return (
          <Entry key={index} list={list} look="boxed" {...own}>
            <Field schema={CONDITION} value={test} {...own} />
          </Entry>
        );
      })}
      <AddButton title={`Add a case to ${label}`} text="Case" onAdd={() => add([...path, list.length], {})} />
      <Problems path={path} />
    </div>
  );
}

/** Conditions that must all hold, one to a line. */
export function ConditionField({ value, path, label }: FieldProps) {
  const { draft, schemas, Field } = useForm();
  const { named, choices } = useWords("condition", path);
  const add = useAdd();
  const test = asObject(value);
  const all = [...choices, ...STRUCTURES];
  const startOf = (name: string) => STRUCTURES.find((each) => each.value === name)?.start ?? valueFor(named(name)!);

  function append(name: string): void {
    // An object has each key once, so a second use of a word goes under `all`.
    const again = [...path, "all", asList(test.all).length];
    add(name in test ? [...again, name] : [...path, name], startOf(name));
  }

  function change(old: string, name: string): void {
    const [word, held] = [named(name), test[old]!];
    const isRegrouped = [old, name].every((key) => key === "all" || key === "any");
    // Choosing a structure for a word puts the word inside it.
    const wrapped = named(old) && { not: { [old]: held }, all: [{ [old]: held }], any: [{ [old]: held }] }[name];
    const next = word ? valueFor(word, { word: named(old), value: held }) : isRegrouped ? held : wrapped;
    draft.set(path, withEntry(test, old, name, next ?? startOf(name)));
  }

  function inside(name: string) {
    const own = { value: test[name], path: [...path, name], label: titled(name) };
    const word = named(name);
    if (word) return <WordValue word={word} {...own} />;
    if (name === "all" || name === "any") return <Group {...own} />;
    return <Field schema={name === "not" ? CONDITION : name === "of" ? (schemas.target as Schema) : {}} {...own} />;
  }

  return (
    <div class="entries conditions" data-path={pathKey(path)}>
      {Object.keys(test).map((name, index) => (
        <div key={index} class="entry">
          <div class="line">
            {index > 0 && name !== "of" && <span class="after">and</span>}
            <WordSelect
              label="Condition"
              word={named(name)}
              name={name}
              choices={all.filter((choice) => choice.value === name || !(choice.value in test))}
              onChange={(next) => change(name, next)}
            />
            {inside(name)}
          </div>
          <div class="tools">
            <RemoveButton path={[...path, name]} label={`condition ${titled(name)}`} />
          </div>
        </div>
      ))}
      <AddPicker
        title={`Add a condition to ${label}`}
        text={Object.keys(test).length > 0 ? "and" : "Condition"}
        choices={() => all}
        onPick={append}
      />
    </div>
  );
}
