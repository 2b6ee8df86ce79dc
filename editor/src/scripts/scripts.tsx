import type { Json, KeyPath } from "../../../server/protocol/editor.js";
import { type FieldProps, FormContext, pathKey, useForm } from "../forms/context.js";
import { AddPicker, Entry, useAdd } from "../forms/entries.js";
import { renamedScript, savedAt } from "../forms/formerly.js";
import { Problems } from "../forms/problems.js";
import type { Schema } from "../forms/schema.js";
import { asList, asObject } from "../json.js";
import { CHANCE, Options, OptionsButton, WordSelect, WordValue } from "./sentence.js";
import { ACTIONS } from "./steps.js";
import { takesValue, useWords } from "./words.js";

const OPTIONS: Schema = {
  properties: {
    if: { holds: "condition", description: "It runs only if this holds." },
    chance: CHANCE,
    cooldown: { type: "number", default: 0, description: "Seconds until it can run again for this owner." },
    once: {
      anyOf: [{ type: "boolean" }, { const: "perPlayer", title: "perPlayer" }],
      description: "It runs only once, or once for each player.",
    },
    name: { type: "string", description: "For the log. It keeps the script's timers when scripts are reordered." },
    formerly: {
      anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
      description: "What it was called before, so that saved games follow.",
    },
  },
};

function Script({ list, path }: { list: Json[]; path: KeyPath }) {
  const form = useForm();
  const { draft, Field } = form;
  const { named, choices } = useWords("trigger", path);
  const index = Number(path.at(-1));
  const script = asObject(list[index]);
  const label = `Script ${index + 1}`;
  const word = named(script.when);
  const options = { schema: OPTIONS, object: script, path };
  const { value, ...rest } = script;
  const change = (when: string) => draft.set(path, { ...rest, when });

  function rename(to: string): void {
    const saved = asList(savedAt(draft.savedValue, draft.value, path.slice(0, -1)));
    draft.set(path, renamedScript(list, index, to, saved));
  }

  /** In the file too, a script reads best with its actions last. */
  function set(at: KeyPath, next: Json | undefined): void {
    const key = at[path.length]!;
    const { do: steps = [], ...heading } = script;
    const isNewKey = at.length === path.length + 1 && next !== undefined && !(key in script);
    if (isNewKey && key !== "do") draft.set(path, { ...heading, [key]: next, do: steps });
    else if (key === "name" && typeof next === "string") rename(next);
    else draft.set(at, next);
  }

  return (
    <FormContext.Provider value={{ ...form, draft: { ...draft, set } }}>
      <Entry list={list} path={path} label={label} look="script" tools={<OptionsButton {...options} label={label} />}>
        <WordSelect label="Trigger" word={word} name={`${script.when ?? ""}`} choices={choices} onChange={change} />
        {word && takesValue(word) && <WordValue word={word} value={value} path={[...path, "value"]} />}
        <Options {...options} spoken={["when", "do", word && takesValue(word) ? "value" : ""]} />
        <Problems path={path} />
        <Problems path={[...path, "when"]} />
        <Field schema={ACTIONS} value={script.do} path={[...path, "do"]} label={label} />
      </Entry>
    </FormContext.Provider>
  );
}

export function ScriptsField({ value, path }: FieldProps) {
  const { named, choices } = useWords("trigger", path);
  const add = useAdd();
  const list = asList(value);

  function append(when: string): void {
    const own = [...path, list.length];
    add(own, { when, do: [] }, [...own, takesValue(named(when)!) ? "value" : "do"]);
  }

  return (
    <div class="entries" data-path={pathKey(path)}>
      {list.map((_, index) => (
        <Script key={index} list={list} path={[...path, index]} />
      ))}
      <AddPicker title="Add a script" text="Script" choices={() => choices} onPick={append} />
    </div>
  );
}
