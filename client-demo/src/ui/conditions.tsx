import { asNoun } from "../session/narrate.js";
import type { Session } from "../session/session.js";
import { keepFocus } from "./hooks.js";

/** Says what unusual state the player is in, and offers the way out. */
export function Conditions({ session }: { session: Session }) {
  const { me, sheet } = session.game;
  const wayOut = (label: string, command: string) => (
    <button type="button" class="primary" onMouseDown={keepFocus} onClick={() => session.run(command)}>
      {label}
    </button>
  );
  return (
    <>
      {me?.status === "ghost" && <p class="panel">You are a ghost. Life will return in a few seconds.</p>}
      {sheet?.possessing && (
        <p class="panel possessing">
          <span>
            You possess <b>{session.nameOf(sheet.possessing)}</b>.
          </span>
          {wayOut("Release", "release")}
        </p>
      )}
      {sheet?.dragging && (
        <p class="panel dragging">
          <span>
            You are dragging <b>{asNoun(session.nameOf(sheet.dragging))}</b>.
          </span>
          {wayOut("Let go", "drag")}
        </p>
      )}
    </>
  );
}
