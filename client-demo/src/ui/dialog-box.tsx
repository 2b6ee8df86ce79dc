import type { DialogState } from "../protocol.js";
import type { Session } from "../session/session.js";
import { bandLabel, bandOf } from "../session/standing.js";
import { keepFocus, useGameKey } from "./hooks.js";
import { Portrait } from "./portrait.js";
import { ReplyField } from "./reply-field.js";

export function DialogBox({ session, dialog }: { session: Session; dialog: DialogState }) {
  const { npc, text, choices, turn, portrait, listens, thinking } = dialog;
  const creature = session.creature(npc);
  const band = creature && bandOf(session.game, creature);
  const name = session.nameOf(npc);
  const answers = choices.length
    ? choices.map((label, index) => ({ label, command: `choose ${index + 1} ${turn}` }))
    : [{ label: "Goodbye.", command: "bye" }];

  useGameKey(({ key }) => {
    const answer = answers[Number(key) - 1];
    if (answer) void session.intend(answer.command);
  });

  return (
    <section class="dialog panel" role="dialog" aria-label={name}>
      <Portrait look={{ name, sprite: creature?.sprite }} picture={portrait} />
      <div class="words">
        <h2 data-band={band}>
          {name} {band && <small class="name">{bandLabel(band)}</small>}
        </h2>
        <p aria-live="polite" aria-busy={thinking}>
          {thinking ? `${name} is thinking…` : text}
        </p>
        {listens && <ReplyField key={npc} name={name} takesFocus={choices.length === 0} onLine={session.runTyped} />}
        {answers.map(({ label, command }, index) => (
          <button
            key={command}
            type="button"
            class="choice"
            onMouseDown={keepFocus}
            onClick={() => session.intend(command)}
          >
            <kbd>{index + 1}</kbd> {label}
          </button>
        ))}
      </div>
      <button
        type="button"
        class="close"
        aria-label="Close"
        onMouseDown={keepFocus}
        onClick={() => session.intend("bye")}
      >
        ×
      </button>
    </section>
  );
}
