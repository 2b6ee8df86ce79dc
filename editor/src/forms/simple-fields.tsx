import type { ComponentProps } from "preact";
import type { FittingPictures } from "../../../server/protocol/editor-live.js";
import { get } from "../api.js";
import { Icon, IconButton } from "../controls/icon.js";
import { asTyped, NumberInput } from "../controls/number-input.js";
import { type Choice, PickButton } from "../controls/picker.js";
import { useReply } from "../shell/hooks.js";
import { spaced } from "../wording.js";
import { type FieldProps, useControl, useForm } from "./context.js";
import { fileNamed, namesFor, sortsNamedBy, takesNewNames } from "./findable.js";
import { type Schema, unreadNumber, unreadText } from "./schema.js";

const isProse = ({ maxLength = 0 }: Schema) => maxLength > 200;

/** By the key that names the picture. */
const PICTURE_USES = new Map<unknown, keyof FittingPictures>([
  ["sprite", "sprite"],
  ["sprites", "sprite"],
  ["portrait", "portrait"],
  ["icon", "icon"],
]);

type NameProps = {
  schema: Schema;
  label: string;
  name: string;
  onName(name: string): void;
  /** Which of the names to offer. */
  fits?(choice: Choice): boolean;
};

/** A short text. If it names something, it has a button to find that, and one to open it. */
export function NameInput({
  schema,
  label,
  name,
  onName,
  fits = () => true,
  ...input
}: NameProps & Pick<ComponentProps<"input">, "onBlur" | "aria-invalid">) {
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
          choices={() => namesFor(schema, form).filter(fits)}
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

function PictureInput({ use, ...props }: NameProps & { use: keyof FittingPictures }) {
  const { reply } = useReply(() => get<FittingPictures>("/live/pictures"), [useForm().catalog.pictures.join()]);
  const fitting = new Set(reply?.[use]);
  return <NameInput {...props} fits={({ value }) => !reply || fitting.has(value)} />;
}

export function TextField(props: FieldProps) {
  const { schema, value, path, label, isOptional } = props;
  const { draft } = useForm();
  const control = useControl(props);
  const text = `${value ?? ""}`;
  const set = (next: string) => draft.set(path, isOptional && next === "" ? undefined : next);
  const named = { ...control, schema, label, name: text, onName: set };
  const use =
    schema.refersTo?.includes("pictures") && PICTURE_USES.get(path.findLast((key) => typeof key === "string"));
  if (use) return <PictureInput {...named} use={use} />;
  if (!isProse(schema)) return <NameInput {...named} />;
  return (
    <textarea {...control} class="prose" rows={1} value={text} onInput={(event) => set(event.currentTarget.value)} />
  );
}

export function NumberField({ takesOnlyNumbers, ...props }: FieldProps & { takesOnlyNumbers: boolean }) {
  const { schema, value, path, isOptional } = props;
  const { draft } = useForm();
  return (
    <NumberInput
      {...useControl(props)}
      placeholder={schema.title}
      isOptional={isOptional}
      value={asTyped(unreadText(value) ?? value)}
      onValue={(next) => draft.set(path, typeof next === "string" && !takesOnlyNumbers ? unreadNumber(next) : next)}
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
