import { useEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import { BagPanel } from "./bag-panel.js";
import { CommandLine } from "./command-line.js";
import { Connection, ConnectionNotice } from "./connection.js";
import { DialogBox } from "./dialog-box.js";
import { HelpPanel } from "./help-panel.js";
import { keepFocus, useGameKey, useSession } from "./hooks.js";
import { Log } from "./log.js";
import { Vitals } from "./vitals.js";

type Panel = "bag" | "help";

export function PlayScreen({ session }: { session: Session }) {
  const { game, scenery } = session;
  const world = useRef<HTMLDivElement>(null);
  const [panel, setPanel] = useState<Panel>();
  const toggle = (wanted: Panel) => setPanel(panel === wanted ? undefined : wanted);
  const opponent = session.creature(game.me?.target);

  useSession(session);
  // Phaser is most of the download, so the title screen does not wait for it.
  useEffect(() => void import("../world/world.js").then(({ startWorld }) => startWorld(world.current!, session)), []);
  useGameKey(({ code }) => {
    if (code === "KeyB") toggle("bag");
    if (code === "KeyH") toggle("help");
    if (code !== "Escape") return;
    if (panel && !game.dialog) setPanel(undefined);
    else void session.run(game.dialog ? "bye" : "stop");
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
          {game.me && <Vitals creature={game.me} side="own" />}
          {opponent && <Vitals creature={opponent} side="opponent" />}
        </div>
        <div class="whereabouts panel">
          <h1>{scenery?.title ?? "…"}</h1>
          <Connection status={game.status} />
        </div>
        <div class="notices">
          <ConnectionNotice status={game.status} />
          {game.me?.status === "ghost" && <p class="panel">You are a ghost. Life will return in a few seconds.</p>}
          <p class="panel tip">Click to walk. Click someone to talk or fight.</p>
        </div>
        <div class="chat">
          <Log entries={session.log} />
          <CommandLine onLine={(line) => session.runTyped(line)} />
        </div>
        {game.dialog && <DialogBox session={session} dialog={game.dialog} />}
        <div class="tools">
          {panel === "bag" && game.bag && <BagPanel bag={game.bag} />}
          {panel === "help" && <HelpPanel />}
          <div class="row">
            {toggleButton("bag", "Bag")}
            {toggleButton("help", "Help")}
          </div>
        </div>
      </div>
    </>
  );
}
