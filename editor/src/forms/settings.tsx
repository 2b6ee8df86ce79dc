import { Icon, IconButton } from "../controls/icon.js";
import { asObject, childOf } from "../json.js";
import { brief, counted, KINDS, titled } from "../wording.js";
import { focusField, pathKey, useForm } from "./context.js";
import { useAdd } from "./entries.js";
import { defaultOf, helpWithDefault } from "./object-field.js";
import { Help } from "./problems.js";
import { blank, type Schema } from "./schema.js";

interface Props {
  name: string;
  schema: Schema;
}

/** Such a list follows its type's, so a copy of that would have each entry twice. */
const addsToType = (schema: Schema) => schema.holds === "scripts" || /adds to its type/i.test(schema.description ?? "");

function Caption({ name, schema }: Props) {
  const key = pathKey([name]);
  return (
    <div class="caption">
      <label for={`field:${key}`}>{titled(name)}</label>
      <p id={`help:${key}`}>
        <Help text={helpWithDefault(schema)} />
      </p>
    </div>
  );
}

function Source({ name }: { name: string }) {
  const { draft, catalog, open } = useForm();
  const { from } = draft.inherited[name]!;
  const source = catalog.files.find(({ id, kind }) => id === from && kind === draft.kind);
  if (!source) return <span class="badge">from {from}</span>;
  const title = `Open the ${KINDS[draft.kind].one} ${from}`;
  return (
    <button type="button" class="badge source" title={title} onClick={() => open(source.file, [name])}>
      from {from}
    </button>
  );
}

function InheritedValue({ name, schema }: Props) {
  const { value } = useForm().draft.inherited[name]!;
  return (
    <span class="inherited-value">
      {schema.holds && Array.isArray(value) ? counted(value.length, "script") : brief(value)}
    </span>
  );
}

/** A key that the file has, or must have. */
export function OwnSetting({ name, schema, isRequired }: Props & { isRequired: boolean }) {
  const { draft, Field } = useForm();
  const label = titled(name);
  const isOverride = Object.hasOwn(draft.inherited, name);

  function remove(): void {
    draft.set([name], undefined);
    focusField([name]);
  }

  return (
    <fieldset class={`setting ${schema.holds ?? ""}`} aria-label={`${label} setting`} data-path={pathKey([name])}>
      <Caption name={name} schema={schema} />
      <div class="line">
        <Field schema={schema} value={childOf(asObject(draft.value), name)} path={[name]} label={label} />
        {isOverride && (
          <p class="overridden">
            {addsToType(schema) ? "Adds to" : "In place of"} <InheritedValue name={name} schema={schema} />
            <Source name={name} />
          </p>
        )}
      </div>
      {isOverride ? (
        <IconButton
          icon="undo"
          class="quiet icon-button go-back"
          label={`Go back to the inherited ${label}`}
          onClick={remove}
        />
      ) : (
        !isRequired && <IconButton icon="remove" label={`Remove: ${label}`} onClick={remove} />
      )}
    </fieldset>
  );
}

export function InheritedSetting({ name, schema }: Props) {
  const { value } = useForm().draft.inherited[name]!;
  const add = useAdd();
  const [verb, start] = addsToType(schema) ? ["Add to", blank(schema)] : ["Override", value];
  return (
    <fieldset class="setting inherited" aria-label={`${titled(name)} setting`} data-path={pathKey([name])}>
      <Caption name={name} schema={schema} />
      <div class="line">
        <InheritedValue name={name} schema={schema} />
        <Source name={name} />
      </div>
      <button type="button" class="add" aria-label={`${verb} ${titled(name)}`} onClick={() => add([name], start)}>
        {verb}
      </button>
    </fieldset>
  );
}

export function UnsetSetting({ name, schema }: Props) {
  const add = useAdd();
  const key = pathKey([name]);
  return (
    <div data-path={key}>
      <button
        type="button"
        class="unset"
        aria-label={`Add ${titled(name)}`}
        aria-describedby={`help:${key}`}
        onClick={() => add([name], blank(schema))}
      >
        <span class="row">
          <Icon name="add" />
          <b class="grow">{titled(name)}</b>
          {defaultOf(schema) && <span class="badge">{defaultOf(schema)}</span>}
        </span>
        <span class="help" id={`help:${key}`}>
          <Help text={schema.description} />
        </span>
      </button>
    </div>
  );
}
