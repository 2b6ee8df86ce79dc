import type { Json, KeyPath, Word } from "../../../server/protocol/editor.js";
import type { Choice } from "../controls/picker.js";
import { type FieldProps, pathKey, useForm } from "../forms/context.js";
import { AddButton, AddPicker, Entry, useAdd } from "../forms/entries.js";
import { Problems } from "../forms/problems.js";
import type { Schema } from "../forms/schema.js";
import { asList, asObject, type JsonObject } from "../json.js";
import { CHANCE, Options, OptionsButton, WordSelect, WordValue } from "./sentence.js";
import { useWords, valueFor } from "./words.js";

export const ACTIONS: Schema = { holds: "actions" };
const THEN = "then";

const STRUCTURES: Choice[] = [
  { value: "if", label: "If …", hint: "Do some actions if a condition holds, and others if not.", badge: "if" },
  { value: "oneOf", label: "One of these, at random", hint: "Each has a weight.", badge: "one of" },
];

/** `inside` are the actions that it starts with. */
const structure = (name: string, inside: Json[]): JsonObject =>
  name === "if" ? { if: {}, [THEN]: inside } : { oneOf: [{ do: inside }] };

function optionsOf(word: Word | undefined, target: Schema): Schema {
  const properties: Record<string, Schema> = { chance: CHANCE };
  if (word?.performer) properties.as = { ...target, description: "Who does it, in place of the script's owner." };
  if (word?.target) properties.target = { ...target, description: "To whom it is done." };
  return { properties };
}

function Branches({ step, path }: { step: JsonObject; path: KeyPath }) {
  const { Field } = useForm();
  return (
    <>
      <Field schema={{ holds: "condition" }} value={step.if} path={[...path, "if"]} label="If" />
      {[THEN, "else"].map((key) => (
        <div key={key} class="branch">
          <span class="after">{key}</span>
          <Field schema={ACTIONS} value={step[key]} path={[...path, key]} label={key} />
        </div>
      ))}
    </>
  );
}

function Outcomes({ list, path }: { list: Json[]; path: KeyPath }) {
  const { Field } = useForm();
  const add = useAdd();
  return (
    <div class="entries nested" data-path={pathKey(path)}>
      {list.map(asObject).map((outcome, index) => {
        const [own, label] = [[...path, index], `Outcome ${index + 1}`];
        const weight: Schema = { type: "number", title: "1" };
        return (
          <Entry key={index} list={list} path={own} label={label} look="boxed">
            <span class="after">weight</span>
            <Field schema={weight} value={outcome.weight} path={[...own, "weight"]} label="Weight" isOptional />
            <Field schema={ACTIONS} value={outcome.do} path={[...own, "do"]} label={label} />
            <Problems path={own} />
          </Entry>
        );
      })}
      <AddButton title="Add an outcome" text="Outcome" onAdd={() => add([...path, list.length], { do: [] })} />
      <Problems path={path} />
    </div>
  );
}

function Step({ list, path, label }: { list: Json[]; path: KeyPath; label: string }) {
  const { draft, schemas } = useForm();
  const { named, choices } = useWords("action", path);
  const step = asObject(list[Number(path.at(-1))]);
  const name = Object.keys(step).find((key) => named(key) || key === "if" || key === "oneOf") ?? "";
  const word = named(name);
  const options = { schema: optionsOf(word, schemas.target as Schema), object: step, path };

  function change(next: string) {
    const chosen = named(next);
    // Choosing a structure for an action puts the action inside it.
    if (!chosen) return draft.set(path, structure(next, name ? [step] : []));
    const kept = Object.entries(step).filter(([key]) => key in optionsOf(chosen, {}).properties!);
    draft.set(path, { [next]: valueFor(chosen, { word, value: step[name] }), ...Object.fromEntries(kept) });
  }

  return (
    <Entry list={list} path={path} label={label} look="step" tools={<OptionsButton {...options} label={label} />}>
      <WordSelect label="Action" word={word} name={name} choices={[...choices, ...STRUCTURES]} onChange={change} />
      {word && <WordValue word={word} value={step[name]} path={[...path, name]} />}
      {name === "if" && <Branches step={step} path={path} />}
      {name === "oneOf" && <Outcomes list={asList(step.oneOf)} path={[...path, name]} />}
      <Options {...options} spoken={name === "if" ? [name, THEN, "else"] : [name]} />
      <Problems path={path} />
    </Entry>
  );
}

/** Actions, in order. */
export function StepsField({ value, path, label }: FieldProps) {
  const { named, choices } = useWords("action", path);
  const add = useAdd();
  const list = asList(value);

  function append(name: string): void {
    const [word, own] = [named(name), [...path, list.length]];
    add(own, word ? { [name]: valueFor(word) } : structure(name, []), [...own, name]);
  }

  const all = () => [...choices, ...STRUCTURES];
  return (
    <div class="entries steps" data-path={pathKey(path)}>
      {list.map((_, index) => (
        <Step key={index} list={list} path={[...path, index]} label={`${label}, action ${index + 1}`} />
      ))}
      <AddPicker title={`Add an action to ${label}`} text="Action" choices={all} onPick={append} />
    </div>
  );
}
