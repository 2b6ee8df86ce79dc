import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question } from "../session/questions.js";

/** It starts on Cancel, and gives the focus back to where it was. */
export function QuestionDialog({ question, onAnswer }: { question: Question; onAnswer(isYes: boolean): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="question panel"
      role="alertdialog"
      aria-label={question.title}
      onCancel={() => onAnswer(false)}
    >
      <h2>{question.title}</h2>
      <p>{question.warning}</p>
      <div class="row">
        <button type="button" autofocus onClick={() => onAnswer(false)}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => onAnswer(true)}>
          {question.verb}
        </button>
      </div>
    </dialog>
  );
}
