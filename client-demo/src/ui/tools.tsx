import type { ComponentChildren } from "preact";
import { toolUrl } from "../pictures.js";
import type { Device } from "../session/lessons.js";
import type { Session } from "../session/session.js";
import { BagPanel } from "./bag-panel.js";
import { CharacterPanel } from "./character-panel.js";
import { HelpPanel } from "./help-panel.js";
import { keepFocus, useGameKey, usePanelFocus } from "./hooks.js";
import { QuestPanel } from "./quests.js";
import { StandingsPanel } from "./standings-panel.js";

const KEYS = { Character: "C", Bag: "B", Quests: "Q", Standing: "R", Help: "H" };

export type Panel = keyof typeof KEYS;

const PANELS = Object.keys(KEYS) as Panel[];

interface Props {
  session: Session;
  device: Device;
  panel: Panel | undefined;
  /** Whom the bag gives to. Unless given, it is whoever the player is talking to or has selected. */
  receiverId?: string;
  onChoose(panel: Panel | undefined): void;
}

function Frame({ children }: { children: ComponentChildren }) {
  return (
    <div ref={usePanelFocus()} class="tool panel" tabIndex={-1}>
      {children}
    </div>
  );
}

/** The panels, one open at a time, and their buttons. */
export function Tools({ session, device, panel, receiverId, onChoose }: Props) {
  const { sheet, bag, journal, dialog } = session.game;
  const id = receiverId ?? dialog?.npc ?? session.targeting.id;
  const receiver = id ? { id, name: session.nameOf(id) } : undefined;
  const run = session.intend;

  function toggle(wanted: Panel): void {
    session.tutorial.learn("panels");
    onChoose(panel === wanted ? undefined : wanted);
  }

  function teachAgain(): void {
    onChoose(undefined);
    session.tutorial.restart();
  }

  useGameKey(({ code }) => {
    const wanted = PANELS.find((name) => code === `Key${KEYS[name]}`);
    if (wanted) toggle(wanted);
  });

  return (
    <>
      {panel && (
        <Frame key={panel}>
          {panel === "Character" && sheet && bag && <CharacterPanel sheet={sheet} bag={bag} run={run} />}
          {panel === "Bag" && sheet && bag && (
            <BagPanel sheet={sheet} bag={bag} receiver={receiver} usable={session.scenery?.usableItems} run={run} />
          )}
          {panel === "Quests" && journal && <QuestPanel journal={journal} run={run} />}
          {panel === "Standing" && journal && <StandingsPanel journal={journal} run={run} />}
          {panel === "Help" && <HelpPanel device={device} onTeach={teachAgain} />}
          <button
            type="button"
            class="close"
            aria-label="Close the panel"
            onMouseDown={keepFocus}
            onClick={() => onChoose(undefined)}
          >
            ×
          </button>
        </Frame>
      )}
      <div class="tools">
        {PANELS.map((name) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-expanded={panel === name}
            onMouseDown={keepFocus}
            onClick={() => toggle(name)}
          >
            <kbd>{KEYS[name]}</kbd>
            <img src={toolUrl(name)} alt="" draggable={false} />
            <span>{name}</span>
          </button>
        ))}
      </div>
    </>
  );
}
