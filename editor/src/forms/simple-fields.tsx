import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../controls/icon.js";
import { PickButton } from "../controls/picker.js";
import { spaced } from "../wording.js";
import { type FieldProps, useControl, useForm } from "./context.js";
import { fileNamed, namesFor, sortsNamedBy, takesNewNames } from "./findable.js";
import type { Schema } from "./schema.js";

const isProse = ({ maxLength = 0 }: Schema) => maxLength > 200;

type NameProps = { schema: Schema; label: string; name: string; onName(name: string): void };

/** A short text. If it names something, it has a button to find that, and one to open it. */
export function NameInput({
  schema,
  label,
  name,
  onName,
  ...input
}: NameProps & Pick<ComponentProps<"input">, "onBlur">) {
  const form = useForm();
  const named = fileNamed(schema, name, form);
  return (
    <span class="name-input">
      <input
        aria-label={label}
        {...input}
        value={name}
        spellcheck={false}
        autocomplete="off"
        onInput={({ currentTarget }) => onName(currentTarget.value)}
      />
      {sortsNamedBy(schema) && (
        <PickButton
          look="quiet icon-button"
          title={`Find: ${label}`}
          choices={() => namesFor(schema, form)}
          takesNew={takesNewNames(schema, form)}
          onPick={onName}
        >
          <Icon name="find" />
        </PickButton>
      )}
      {named && <IconButton icon="open" label={`Open ${named.id}`} onClick={() => form.open(named.file)} />}
    </span>
  );
}

export function TextField(props: FieldProps) {
  const { schema, value, path, label, isOptional } = props;
  const { draft } = useForm();
  const control = useControl(props);
  const text = `${value ?? ""}`;
  const set = (next: string) => draft.set(path, isOptional && next === "" ? undefined : next);
  if (!isProse(schema)) return <NameInput {...control} schema={schema} label={label} name={text} onName={set} />;
  return (
    <textarea {...control} class="prose" rows={1} value={text} onInput={(event) => set(event.currentTarget.value)} />
  );
}

export function NumberField(props: FieldProps) {
  const { schema, value, path, isOptional } = props;
  const { draft } = useForm();
  // On the way to a number, such as `-` or `0.`, it is not one yet.
  const [typed, setTyped] = useState<{ text: string; value: FieldProps["value"] }>();

  function type(text: string): void {
    const isNumber = text.trim() !== "" && Number.isFinite(Number(text));
    const next = isNumber ? Number(text) : isOptional && text === "" ? undefined : value;
    setTyped({ text, value: next });
    if (next !== value) draft.set(path, next);
  }

  return (
    <input
      {...useControl(props)}
      class="number"
      inputMode="decimal"
      autocomplete="off"
      placeholder={schema.title}
      value={typed && typed.value === value ? typed.text : `${value ?? ""}`}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function SwitchField(props: FieldProps) {
  const { draft } = useForm();
  return (
    <input
      {...useControl(props)}
      type="checkbox"
      class="switch"
      checked={props.value === true}
      onChange={({ currentTarget }) => draft.set(props.path, currentTarget.checked)}
    />
  );
}

export function ChoiceField(props: FieldProps) {
  const { schema, value, path, isOptional } = props;
  const { draft } = useForm();
  const options = [...new Set([...schema.enum!, ...(value === undefined ? [] : [value])])];
  const choose = (chosen: string) =>
    draft.set(
      path,
      options.find((option) => `${option}` === chosen),
    );
  return (
    <select {...useControl(props)} value={`${value ?? ""}`} onChange={(event) => choose(event.currentTarget.value)}>
      {(isOptional || value === undefined) && <option value="">…</option>}
      {options.map((option) => (
        <option key={option} value={`${option}`}>
          {spaced(`${option}`)}
        </option>
      ))}
    </select>
  );
}
