import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon.js";

/** The browser keeps the focus inside it, closes it on Escape, and gives the focus back. */
export function Modal({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} class="modal" aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <IconButton icon="remove" label="Close" onClick={onClose} />
    </dialog>
  );
}
