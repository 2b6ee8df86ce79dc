import { useState } from "preact/hooks";
import { addressOf, asNoun } from "../session/narrate.js";
import type { Session } from "../session/session.js";
import { keepFocus } from "./hooks.js";

/** Says what unusual state the player is in or what they are offered, with the button for it. */
export function Conditions({ session }: { session: Session }) {
  const { me, sheet } = session.game;
  const [ignored, setIgnored] = useState<string[]>([]);
  const offers = [...(sheet?.offers.entries() ?? [])].map(([giver, goods]) => ({
    giver,
    goods,
    key: `${giver} ${goods}`,
  }));
  // The same offer may be made again.
  if (ignored.length > 0 && offers.length === 0) setIgnored([]);
  const wayOut = (label: string, command: string) => (
    <button type="button" class="primary" onMouseDown={keepFocus} onClick={() => session.intend(command)}>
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
      {offers
        .filter(({ key }) => !ignored.includes(key))
        .map(({ giver, goods, key }) => (
          <p key={key} class="panel gift" role="status">
            <span>
              {session.nameOf(giver)} offers you: <b>{goods}</b>
            </span>
            {wayOut("Accept", `accept ${addressOf(giver)}`)}
            <button type="button" onMouseDown={keepFocus} onClick={() => setIgnored([...ignored, key])}>
              Ignore
            </button>
          </p>
        ))}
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
