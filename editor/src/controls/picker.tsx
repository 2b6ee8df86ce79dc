import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { matcher, spaced } from "../wording.js";
import { Option, useListBox } from "./list-box.js";
import { Modal } from "./modal.js";

const MAX_SHOWN = 60;

export interface Choice {
  value: string;
  label: string;
  hint?: string;
  badge?: string;
  image?: string;
}

interface Props {
  title: string;
  /** Called only once it is open, as there may be thousands. */
  choices(): Choice[];
  /** Whether what is typed may be picked, though it is not among the choices. */
  takesNew?: boolean;
  onPick(value: string): void;
}

/** The one that is named exactly comes first, then those that match by name, then those that match by their hint. */
function search(choices: Choice[], text: string): Choice[] {
  const matches = matcher(text);
  const rank = ({ label, value }: Choice) =>
    [label, spaced(value)].some((name) => name.toLowerCase() === text.toLowerCase()) ? 0 : matches(label) ? 1 : 2;
  const found = choices.filter(({ label, hint, badge, value }) => matches(label, hint, badge, value));
  return [0, 1, 2].flatMap((wanted) => found.filter((choice) => rank(choice) === wanted));
}

export function Picker({ title, choices, takesNew, onPick, onClose }: Props & { onClose(): void }) {
  const all = useMemo(choices, [choices]);
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const found = useMemo(() => search(all, text), [all, text]);
  const name = text.trim();
  const isNew = takesNew && name !== "" && !all.some(({ value }) => value.toLowerCase() === name.toLowerCase());
  const shown: Choice[] = [
    ...found.slice(0, MAX_SHOWN),
    ...(isNew ? [{ value: name, label: name, badge: "new" }] : []),
  ];
  const box = useListBox(title, { count: shown.length, active, move: setActive, pick: () => pick(shown[active]!) });

  function pick({ value }: Choice): void {
    onClose();
    onPick(value);
  }

  return (
    <Modal title={title} onClose={onClose}>
      <input
        {...box.search}
        aria-label="Search"
        placeholder={takesNew ? "Type to search, or type a new name" : "Type to search"}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setActive(0);
        }}
      />
      <div {...box.list} class="choices" tabIndex={-1}>
        {shown.map((choice, index) => (
          <Option key={index} {...box.option(index)} onClick={() => pick(choice)}>
            {choice.image && <img src={choice.image} alt="" loading="lazy" />}
            <b>{choice.label}</b>
            <span class="grow muted small">{choice.hint}</span>
            {choice.badge && <span class="badge">{choice.badge}</span>}
          </Option>
        ))}
      </div>
      {shown.length === 0 && <p class="empty">{takesNew ? "There are none yet." : "Nothing matches."}</p>}
      {found.length > MAX_SHOWN && (
        <p class="muted small">{found.length - MAX_SHOWN} more. Type to narrow them down.</p>
      )}
    </Modal>
  );
}

/** A button that opens a picker, and is named by its title. */
export function PickButton({ look, children, ...picker }: Props & { look: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  const { title } = picker;
  return (
    <>
      <button type="button" class={look} aria-label={title} title={title} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && <Picker {...picker} onClose={() => setOpen(false)} />}
    </>
  );
}
