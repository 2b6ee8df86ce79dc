import type { DialogState } from "../protocol.js";
import type { Session } from "../session/session.js";
import { keepFocus, useGameKey } from "./hooks.js";
import { Portrait } from "./portrait.js";

export function DialogBox({ session, dialog }: { session: Session; dialog: DialogState }) {
  const { npc, text, choices, turn } = dialog;
  const name = session.nameOf(npc);
  const answers = choices.length
    ? choices.map((label, index) => ({ label, command: `choose ${index + 1} ${turn}` }))
    : [{ label: "Goodbye.", command: "bye" }];

  useGameKey(({ key }) => {
    const answer = answers[Number(key) - 1];
    if (answer) void session.run(answer.command);
  });

  return (
    <section class="dialog panel" role="dialog" aria-label={name}>
      <Portrait look={{ name, sprite: session.creature(npc)?.sprite }} />
      <div class="words">
        <h2>{name}</h2>
        <p key={turn}>{text}</p>
        {answers.map(({ label, command }, index) => (
          <button
            key={command}
            type="button"
            class="choice"
            onMouseDown={keepFocus}
            onClick={() => session.run(command)}
          >
            <kbd>{index + 1}</kbd> {label}
          </button>
        ))}
      </div>
      <button type="button" class="close" aria-label="Close" onClick={() => session.run("bye")}>
        ×
      </button>
    </section>
  );
}
