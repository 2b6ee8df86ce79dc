import { toolUrl } from "../pictures.js";
import type { Session } from "../session/session.js";
import { BagPanel } from "./bag-panel.js";
import { CharacterPanel } from "./character-panel.js";
import { HelpPanel } from "./help-panel.js";
import { keepFocus, useGameKey } from "./hooks.js";
import { QuestPanel } from "./quests.js";
import { StandingsPanel } from "./standings-panel.js";

const KEYS = { Character: "C", Bag: "B", Quests: "Q", Standing: "R", Help: "H" };

export type Panel = keyof typeof KEYS;

const PANELS = Object.keys(KEYS) as Panel[];

interface Props {
  session: Session;
  panel: Panel | undefined;
  onChoose(panel: Panel | undefined): void;
}

/** The panels, one open at a time, and their buttons. */
export function Tools({ session, panel, onChoose }: Props) {
  const { sheet, bag, journal, dialog } = session.game;
  const toggle = (wanted: Panel) => onChoose(panel === wanted ? undefined : wanted);
  const receiverId = dialog?.npc ?? session.targeting.id;
  const receiver = receiverId ? { id: receiverId, name: session.nameOf(receiverId) } : undefined;
  const run = (command: string) => void session.run(command);

  useGameKey(({ code }) => {
    const wanted = PANELS.find((name) => code === `Key${KEYS[name]}`);
    if (wanted) toggle(wanted);
  });

  return (
    <div class="tools">
      {panel === "Character" && sheet && bag && <CharacterPanel sheet={sheet} bag={bag} run={run} />}
      {panel === "Bag" && sheet && bag && <BagPanel sheet={sheet} bag={bag} receiver={receiver} run={run} />}
      {panel === "Quests" && journal && <QuestPanel journal={journal} run={run} />}
      {panel === "Standing" && journal && <StandingsPanel journal={journal} />}
      {panel === "Help" && <HelpPanel />}
      <div class="row">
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
    </div>
  );
}
