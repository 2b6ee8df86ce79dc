import { useState } from "preact/hooks";
import { asList, asObject } from "../json.js";
import { nameKey } from "../pictures/values.js";
import { counted, spaced } from "../wording.js";
import { type FieldProps, focusField, pathKey, useForm } from "./context.js";
import { AddButton, AddPicker, Entry, RemoveButton, useAdd } from "./entries.js";
import { namesFor, sortsNamedBy, takesNewNames } from "./findable.js";
import { blank, entryOf, formsOf, partsOf, type Schema, shapeOf } from "./schema.js";
import { NameInput } from "./simple-fields.js";
import { useRenaming } from "./use-renaming.js";

/** A zone may have thousands of spawns. */
const PAGE = 100;

const holdsObjects = (schema: Schema) => formsOf(entryOf(schema)).every((form) => shapeOf(form) === "object");

export function TupleField({ schema, value, path, label }: FieldProps) {
  const { Field } = useForm();
  const parts = partsOf(schema)!;
  const { length } = asList(value);
  return (
    <span class="tuple">
      {/* A list has no gaps, so each part is offered once the one before it is there. */}
      {parts.slice(0, length + 1).map((part, index) => (
        <Field
          key={index}
          schema={part}
          value={asList(value)[index]}
          path={[...path, index]}
          label={`${label}, ${part.title ?? `part ${index + 1}`}`}
          isOptional={index >= Math.max(length - 1, schema.minItems ?? 2)}
        />
      ))}
    </span>
  );
}

export function ListField({ schema, value, path, label }: FieldProps) {
  const { Field } = useForm();
  const add = useAdd();
  const [limit, setLimit] = useState(PAGE);
  const list = asList(value);

  function append(): void {
    setLimit(Math.max(limit, list.length + 1));
    add([...path, list.length], blank(entryOf(schema)));
  }

  return (
    <div class="entries" data-path={pathKey(path)}>
      {list.slice(0, limit).map((entry, index) => {
        const own = { path: [...path, index], label: `${label} ${index + 1}` };
        return (
          <Entry key={index} list={list} look={holdsObjects(schema) ? "boxed" : "slim"} {...own}>
            <Field schema={entryOf(schema)} value={entry} {...own} />
          </Entry>
        );
      })}
      {list.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show more of the {list.length}
        </button>
      )}
      {list.length < (schema.maxItems ?? Number.POSITIVE_INFINITY) && (
        <AddButton title={`Add to ${label}`} text="Add" onAdd={append} />
      )}
    </div>
  );
}

/** The key of a record's entry. `path` is the record's. */
function KeyInput({ schema, value, path, label, name }: FieldProps & { name: string }) {
  const [typed, setTyped] = useState<string>();
  const record = asObject(value);
  const { rename, changed } = useRenaming(path, record, name);
  const isTaken = (key: string) =>
    Object.keys(record).some((other) => other !== name && nameKey(other) === nameKey(key));
  const isFree = (key: string) => nameKey(key) !== "" && !isTaken(key);

  function type(key: string): void {
    // JavaScript puts whole numbers first, which would move the entry from under the cursor.
    const mustWait = !isFree(key) || /^\d+$/.test(key);
    setTyped(mustWait ? key : undefined);
    if (!mustWait && key !== name) rename(key);
  }

  function leave(): void {
    if (typed !== undefined && isFree(typed)) rename(typed);
    setTyped(undefined);
  }

  const isRefused = typed !== undefined && !isFree(typed);
  const input = { schema, label: `${label} name`, name: typed ?? name, onName: type, onBlur: leave };
  return (
    <>
      <NameInput {...input} aria-invalid={isRefused} />
      {typed !== undefined && (
        <small class={isRefused ? "input-problem" : "muted"} role="status">
          {isTaken(typed) && "Another has that name. "}It is still “{name}”{!isRefused && " until you leave the field"}.
        </small>
      )}
      {changed.length > 0 && (
        <small class="muted" role="status" title={changed.join("\n")}>
          Also renamed in {counted(changed.length, "other file")}. Use Save all.
        </small>
      )}
    </>
  );
}

export function RecordField({ schema, value, path, label }: FieldProps) {
  const form = useForm();
  const add = useAdd();
  const record = asObject(value);
  const keys = schema.propertyNames ?? {};
  const isFree = (key: string) => !Object.hasOwn(record, key);
  const addKey = (key: string) => add([...path, key], blank(entryOf(schema)));
  const freshKey = (count = 1): string => (isFree(`new ${count}`) ? `new ${count}` : freshKey(count + 1));
  const names = () => keys.enum?.map((key) => ({ value: `${key}`, label: spaced(`${key}`) })) ?? namesFor(keys, form);
  const button = { title: `Add to ${label}`, text: "Add" };

  function pickKey(key: string): void {
    // A name that is typed may be taken, and its entry must not be emptied.
    if (isFree(key)) form.draft.set([...path, key], blank(entryOf(schema)));
    // The name is settled, and typing must not replace it.
    focusField([...path, key], ":is(input, textarea, select):not(:scope > .line > .key *)");
  }

  return (
    <div class="entries" data-path={pathKey(path)}>
      {Object.entries(record).map(([key, entry], index) => (
        <fieldset
          key={index}
          class={`entry keyed ${holdsObjects(schema) ? "boxed" : "slim"}`}
          aria-label={`${label}: ${key}`}
          data-path={pathKey([...path, key])}
        >
          <div class="line">
            <span class="key">
              {keys.enum ? spaced(key) : <KeyInput schema={keys} value={record} path={path} label={label} name={key} />}
            </span>
            <form.Field schema={entryOf(schema)} value={entry} path={[...path, key]} label={key} />
          </div>
          <div class="tools">
            <RemoveButton path={[...path, key]} label={key} />
          </div>
        </fieldset>
      ))}
      {keys.enum || sortsNamedBy(keys) ? (
        <AddPicker
          {...button}
          choices={() => names().filter((name) => isFree(name.value))}
          takesNew={takesNewNames(keys, form)}
          onPick={pickKey}
        />
      ) : (
        <AddButton {...button} onAdd={() => addKey(freshKey())} />
      )}
    </div>
  );
}
