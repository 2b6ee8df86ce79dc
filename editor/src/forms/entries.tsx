import type { ComponentChildren } from "preact";
import type { Json, KeyPath } from "../../../server/protocol/editor.js";
import { Icon, IconButton } from "../controls/icon.js";
import { type Choice, PickButton } from "../controls/picker.js";
import { focusField, pathKey, useForm } from "./context.js";

export function RemoveButton({ path, label, icon = "bin" }: { path: KeyPath; label: string; icon?: "bin" | "remove" }) {
  const { draft } = useForm();
  function remove(): void {
    draft.set(path, undefined);
    focusField(path.slice(0, -1), ":scope > .add, :scope > * > .add");
  }
  return <IconButton icon={icon} label={`Remove: ${label}`} onClick={remove} />;
}

interface EntryProps {
  list: Json[];
  /** Of the entry. */
  path: KeyPath;
  label: string;
  look?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** An entry of a list, with the buttons that move and remove it. */
export function Entry({ list, path, label, look = "", tools, children }: EntryProps) {
  const { draft } = useForm();
  const index = Number(path.at(-1));

  function mover(icon: "up" | "down", to: number) {
    function move(): void {
      draft.set(path.slice(0, -1), list.with(index, list[to]!).with(to, list[index]!));
      focusField(path.with(-1, to), `:scope > .tools [data-move=${icon}]`);
    }
    // At the end of the list it keeps the focus, which a disabled button would drop.
    const isStuck = to < 0 || to >= list.length;
    const name = `Move ${icon}: ${label}`;
    return (
      <IconButton
        icon={icon}
        label={name}
        data-move={icon}
        aria-disabled={isStuck}
        onClick={isStuck ? undefined : move}
      />
    );
  }

  return (
    <fieldset class={`entry ${look}`} aria-label={label} data-path={pathKey(path)}>
      <div class="line">{children}</div>
      <div class="tools">
        {tools}
        {list.length > 1 && [mover("up", index - 1), mover("down", index + 1)]}
        <RemoveButton path={path} label={label} />
      </div>
    </fieldset>
  );
}

/** Sets a value, and moves to it. */
export function useAdd() {
  const { draft } = useForm();
  return (path: KeyPath, value: Json, focus = path) => {
    draft.set(path, value);
    focusField(focus);
  };
}

export const AddButton = ({ title, text, onAdd }: { title: string; text: string; onAdd(): void }) => (
  <button type="button" class="quiet add" aria-label={title} onClick={onAdd}>
    <Icon name="add" />
    {text}
  </button>
);

type PickProps = { title: string; text: string; choices(): Choice[]; takesNew?: boolean; onPick(value: string): void };

export const AddPicker = ({ text, ...picker }: PickProps) => (
  <PickButton look="quiet add" {...picker}>
    <Icon name="add" />
    {text}
  </PickButton>
);
