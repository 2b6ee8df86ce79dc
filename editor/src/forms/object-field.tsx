import type { KeyPath } from "../../../server/protocol/editor.js";
import type { Choice } from "../controls/picker.js";
import { asObject, childOf, type JsonObject } from "../json.js";
import { brief, plain, spaced, titled } from "../wording.js";
import { type FieldProps, pathKey, useForm } from "./context.js";
import { AddButton, AddPicker, RemoveButton, useAdd } from "./entries.js";
import { Help } from "./problems.js";
import { blank, formsOf, type Schema } from "./schema.js";

/** With more keys left than this, they are found in a picker. */
const MAX_BUTTONS = 4;

export const propertyOf = ({ properties = {} }: Schema, key: string): Schema =>
  Object.hasOwn(properties, key) ? properties[key]! : {};

/** The keys that must be there and those that are, in the file's order. */
export const keysShown = ({ required = [] }: Schema, object: JsonObject) => [
  ...required.filter((key) => !Object.hasOwn(object, key)),
  ...Object.keys(object),
];

export const keysLeft = ({ properties = {} }: Schema, shown: string[]) =>
  Object.keys(properties).filter((key) => !shown.includes(key) && formsOf(properties[key]!).length > 0);

export const defaultOf = (schema: Schema) => (schema.default === undefined ? "" : brief(schema.default));

export const helpWithDefault = (schema: Schema) =>
  [schema.description, defaultOf(schema) && `Default:\u00a0${defaultOf(schema).replace(/\.$/, "")}.`].join(" ");

export function choiceOf(schema: Schema, key: string): Choice {
  const property = propertyOf(schema, key);
  const badge = defaultOf(property) && `default: ${defaultOf(property)}`;
  return { value: key, label: titled(key), hint: plain(property.description), badge };
}

/** One key of an object that lies inside something else. Its help shows while it has the focus. */
export function Cell({
  schema,
  object,
  path,
  name,
}: {
  schema: Schema;
  object: JsonObject;
  path: KeyPath;
  name: string;
}) {
  const { Field } = useForm();
  const property = propertyOf(schema, name);
  const own = { path: [...path, name], label: titled(name) };
  const key = pathKey(own.path);
  return (
    <div class="cell" data-path={key}>
      <label for={`field:${key}`} title={plain(property.description)}>
        {titled(name)}
      </label>
      <div class="line">
        <Field schema={property} value={childOf(object, name)} {...own} />
      </div>
      {!schema.required?.includes(name) && <RemoveButton {...own} icon="remove" />}
      {property.description && (
        <span class="tip" id={`help:${key}`}>
          <Help text={helpWithDefault(property)} />
        </span>
      )}
    </div>
  );
}

export function ObjectField({ schema, value, path, label }: FieldProps) {
  const add = useAdd();
  const object = asObject(value);
  const shown = keysShown(schema, object);
  const left = keysLeft(schema, shown);
  const addKey = (key: string) => add([...path, key], blank(propertyOf(schema, key)));
  const choices = () => left.map((key) => choiceOf(schema, key));
  return (
    <div class="cells">
      {shown.map((key) => (
        <Cell key={key} schema={schema} object={object} path={path} name={key} />
      ))}
      <span class="adders">
        {left.length > MAX_BUTTONS ? (
          <AddPicker title={`Add a setting to ${label}`} text="Setting" choices={choices} onPick={addKey} />
        ) : (
          left.map((key) => (
            <AddButton
              key={key}
              title={`Add ${spaced(key)} to ${label}`}
              text={spaced(key)}
              onAdd={() => addKey(key)}
            />
          ))
        )}
      </span>
    </div>
  );
}
