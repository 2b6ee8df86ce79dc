import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";

/** Moves through a list with the arrow keys of its search box. */
function listKeys(active: number, count: number, move: (index: number) => void, pick: () => void) {
  return (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (count === 0 || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) move(Math.max(0, Math.min(count - 1, active + step)));
    else pick();
  };
}

interface Steering {
  count: number;
  /** -1 for none. */
  active: number;
  move(index: number): void;
  /** On Enter. */
  pick(): void;
}

/** The attributes of a search box, of the list that its keys steer, and of that list's options. */
export function useListBox(label: string, { count, active, move, pick }: Steering) {
  const id = useId();
  return {
    search: {
      role: "combobox",
      "aria-expanded": true,
      "aria-controls": id,
      "aria-activedescendant": active < 0 ? undefined : id + active,
      onKeyDown: listKeys(active, count, move, pick),
    },
    list: { id, role: "listbox", "aria-label": label },
    option: (index: number) =>
      ({ id: id + index, role: "option", tabIndex: -1, "aria-selected": index === active }) as const,
  } as const;
}

type OptionProps = ReturnType<ReturnType<typeof useListBox>["option"]> & {
  onClick(): void;
  children: ComponentChildren;
};

/** It comes into view when it becomes the active one. */
export function Option(props: OptionProps) {
  const { id, "aria-selected": isActive } = props;
  useLayoutEffect(() => {
    if (isActive) document.getElementById(id)?.scrollIntoView({ block: "nearest" });
  }, [isActive]);
  return <button type="button" {...props} />;
}
