import { useEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import { AbilityBar } from "./ability-bar.js";
import { BagPanel } from "./bag-panel.js";
import { CharacterPanel } from "./character-panel.js";
import { CommandLine } from "./command-line.js";
import { Connection, ConnectionNotice } from "./connection.js";
import { DialogBox } from "./dialog-box.js";
import { HelpPanel } from "./help-panel.js";
import { keepFocus, useGameKey, useSession } from "./hooks.js";
import { Log } from "./log.js";
import { OwnVitals, TargetFrame } from "./vitals.js";

type Panel = "character" | "bag" | "help";

export function PlayScreen({ session }: { session: Session }) {
  const { game, scenery, self, targeting } = session;
  const { sheet, bag } = game;
  const world = useRef<HTMLDivElement>(null);
  const [panel, setPanel] = useState<Panel>();
  const toggle = (wanted: Panel) => setPanel(panel === wanted ? undefined : wanted);
  const target = session.creature(targeting.id);
  const receiverId = game.dialog?.npc ?? targeting.id;
  const receiver = receiverId ? { id: receiverId, name: session.nameOf(receiverId) } : undefined;
  const run = (command: string) => void session.run(command);

  useSession(session);
  // Phaser is most of the download, so the title screen does not wait for it.
  useEffect(() => void import("../world/world.js").then(({ startWorld }) => startWorld(world.current!, session)), []);
  useGameKey(({ code }) => {
    if (code === "KeyC") toggle("character");
    if (code === "KeyB") toggle("bag");
    if (code === "KeyH") toggle("help");
    if (code !== "Escape") return;
    if (game.dialog) run("bye");
    else if (panel) setPanel(undefined);
    else {
      targeting.select(undefined);
      run("stop");
    }
  });

  const toggleButton = (name: Panel, label: string) => (
    <button type="button" aria-expanded={panel === name} onMouseDown={keepFocus} onClick={() => toggle(name)}>
      <kbd>{label[0]}</kbd> {label}
    </button>
  );

  return (
    <>
      <div ref={world} class={game.me?.status === "ghost" ? "world ghostly" : "world"} />
      <div class={game.dialog ? "hud talking" : "hud"}>
        <div class="fighters">
          {self && sheet && <OwnVitals creature={self} sheet={sheet} now={game.now} />}
          {target && <TargetFrame key={targeting.id} creature={target} />}
        </div>
        <div class="whereabouts panel">
          <h1>{scenery?.title ?? "…"}</h1>
          <Connection status={game.status} />
        </div>
        <div class="notices">
          <ConnectionNotice status={game.status} />
          {game.me?.status === "ghost" && <p class="panel">You are a ghost. Life will return in a few seconds.</p>}
          {sheet?.possessing && (
            <p class="panel possessing">
              You possess <b>{session.nameOf(sheet.possessing)}</b>.
              <button type="button" class="primary" onMouseDown={keepFocus} onClick={() => run("release")}>
                Release
              </button>
            </p>
          )}
          <p class="panel tip">Click to walk. Click someone to talk or fight.</p>
        </div>
        <div class="chat">
          <Log entries={session.log} />
          <CommandLine onLine={(line) => session.runTyped(line)} />
        </div>
        {game.dialog && <DialogBox session={session} dialog={game.dialog} />}
        {sheet && <AbilityBar session={session} sheet={sheet} />}
        <div class="tools">
          {panel === "character" && sheet && bag && <CharacterPanel sheet={sheet} bag={bag} run={run} />}
          {panel === "bag" && sheet && bag && <BagPanel sheet={sheet} bag={bag} receiver={receiver} run={run} />}
          {panel === "help" && <HelpPanel />}
          <div class="row">
            {toggleButton("character", "Character")}
            {toggleButton("bag", "Bag")}
            {toggleButton("help", "Help")}
          </div>
        </div>
      </div>
    </>
  );
}
