import { useLayoutEffect, useRef } from "preact/hooks";
import { type Deed, deedsWith, type OpenMenu } from "../session/npc-menu.js";
import type { Session } from "../session/session.js";
import { keepFocus } from "./hooks.js";

/** From the NPC, and from the edge of the screen. */
const GAP = 12;
const ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** To one side, so that whoever it is about can still be clicked. */
function place(panel: HTMLElement, { left, right, middle }: OpenMenu["beside"]): void {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const x = right + width + 2 * GAP <= innerWidth ? right + GAP : left - GAP - width;
  const y = Math.min(middle - height / 2, innerHeight - height - GAP);
  Object.assign(panel.style, { left: `${Math.max(GAP, x)}px`, top: `${Math.max(GAP, y)}px` });
}

interface Props {
  session: Session;
  open: OpenMenu;
  onGive(id: string): void;
}

/** What can be done with one NPC, player or body. */
export function MenuPanel({ session, open, onGive }: Props) {
  const { menu, game, targeting } = session;
  const panel = useRef<HTMLDivElement>(null);
  const deeds = deedsWith(game, open.id);
  const name = session.nameOf(open.id);
  const buttons = () => [...panel.current!.querySelectorAll("button")];

  useLayoutEffect(() => place(panel.current!, open.beside), [open, deeds.length]);
  useLayoutEffect(() => void (open.by === "key" && buttons()[0]?.focus()), [open]);

  function choose({ command, tone }: Deed): void {
    menu.close();
    if (tone === "fight") targeting.select(open.id);
    if (command) void session.intend(command);
    else onGive(open.id);
  }

  function moveFocus(event: KeyboardEvent): void {
    const [step, all] = [ARROWS[event.key], buttons()];
    if (!step) return;
    // Or the player would walk.
    event.stopPropagation();
    all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)?.focus();
  }

  const hold = ({ type }: PointerEvent) => {
    menu.isHeld = type === "pointerenter";
  };

  return (
    <div
      ref={panel}
      class="npc-menu panel"
      role="menu"
      aria-label={name}
      onKeyDown={moveFocus}
      onPointerEnter={hold}
      onPointerLeave={hold}
    >
      <h2>{name}</h2>
      {deeds.map((deed) => (
        <button
          key={deed.label}
          type="button"
          role="menuitem"
          class={deed.tone}
          onMouseDown={keepFocus}
          onClick={() => choose(deed)}
        >
          {deed.label}
        </button>
      ))}
    </div>
  );
}
