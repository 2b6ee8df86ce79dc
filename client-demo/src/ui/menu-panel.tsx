import { useLayoutEffect, useRef, useState } from "preact/hooks";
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

/** What can be done with one NPC or body. */
export function MenuPanel({ session, open }: { session: Session; open: OpenMenu }) {
  const { menu, game, targeting } = session;
  const panel = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState<Deed>();
  const deeds = deedsWith(game, open.id);
  const name = session.nameOf(open.id);
  const buttons = () => [...panel.current!.querySelectorAll("button")];

  useLayoutEffect(() => place(panel.current!, open.beside), [open, deeds.length]);
  // A question starts on its "No".
  useLayoutEffect(() => {
    if (open.by === "key")
      buttons()
        .at(asked ? -1 : 0)
        ?.focus();
  }, [open, asked]);

  function choose(deed: Deed): void {
    if (deed.warning && !asked) {
      menu.isHeld = true;
      setAsked(deed);
      return;
    }
    menu.close();
    if (deed.tone === "fight") targeting.select(open.id);
    void session.run(deed.command);
  }

  function moveFocus(event: KeyboardEvent): void {
    const [step, all] = [ARROWS[event.key], buttons()];
    if (!step) return;
    // Or the player would walk.
    event.stopPropagation();
    all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)?.focus();
  }

  const hold = ({ type }: PointerEvent) => {
    menu.isHeld = type === "pointerenter" || asked !== undefined;
  };
  const item = (label: string, onClick: () => void, tone?: string) => (
    <button key={label} type="button" role="menuitem" class={tone} onMouseDown={keepFocus} onClick={onClick}>
      {label}
    </button>
  );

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
      <h2>{asked ? `${asked.label.replace("…", "")} ${name}?` : name}</h2>
      {asked ? (
        <>
          {/* Yes is at the top, out of reach of a double click on the last deed. */}
          {item("Yes", () => choose(asked), asked.tone)}
          {item("No", () => menu.close())}
          <p>{asked.warning}</p>
        </>
      ) : (
        deeds.map((deed) => item(deed.label, () => choose(deed), deed.tone))
      )}
    </div>
  );
}
