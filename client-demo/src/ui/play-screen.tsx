import { useEffect, useRef, useState } from "preact/hooks";
import { asNoun } from "../session/narrate.js";
import type { Session } from "../session/session.js";
import { AbilityBar } from "./ability-bar.js";
import { AccountDialog } from "./account-dialog.js";
import { Clock } from "./clock.js";
import { CommandLine } from "./command-line.js";
import { Connection, ConnectionNotice } from "./connection.js";
import { Conversation } from "./conversation.js";
import { keepFocus, useGameKey, useSession } from "./hooks.js";
import { Log } from "./log.js";
import { MenuPanel } from "./menu-panel.js";
import { QuestTracker } from "./quests.js";
import { type Panel, Tools } from "./tools.js";
import { OwnVitals, TargetFrame } from "./vitals.js";

const TIP = matchMedia("(pointer: coarse)").matches
  ? "Tap to walk. Tap someone to see what you can do."
  : "Click to walk, talk or fight. Point at someone for more.";

export function PlayScreen({ session }: { session: Session }) {
  const { game, scenery, self, targeting, menu } = session;
  const { sheet, dialog, journal } = game;
  const world = useRef<HTMLDivElement>(null);
  const [panel, setPanel] = useState<Panel>();
  const [showsAccount, setShowsAccount] = useState(false);
  const target = session.creature(targeting.id);
  const run = (command: string) => void session.run(command);

  useSession(session);
  // Phaser is most of the download, so the title screen does not wait for it.
  useEffect(() => void import("../world/world.js").then(({ startWorld }) => startWorld(world.current!, session)), []);
  useGameKey(({ code }) => {
    if (code !== "Escape") return;
    if (menu.open) menu.close();
    else if (game.dialog) run("bye");
    else if (panel) setPanel(undefined);
    else {
      targeting.select(undefined);
      run("stop");
      if (sheet?.dragging) run("drag");
    }
  });

  return (
    <>
      <div ref={world} class={game.me?.status === "ghost" ? "world ghostly" : "world"} />
      <div class={dialog ? "hud talking" : "hud"}>
        <div class="fighters">
          {self && sheet && <OwnVitals creature={self} sheet={sheet} now={game.now} />}
          {target && <TargetFrame key={targeting.id} creature={target} />}
          {journal && <QuestTracker journal={journal} />}
        </div>
        <div class="whereabouts panel">
          <h1>{scenery?.title ?? "…"}</h1>
          <Clock game={game} />
          <Connection status={game.status} />
          <button type="button" class="action" onMouseDown={keepFocus} onClick={() => setShowsAccount(true)}>
            {game.account.isGuest ? "Guest account" : "Account"}
          </button>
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
          {sheet?.dragging && (
            <p class="panel dragging">
              You are dragging <b>{asNoun(session.nameOf(sheet.dragging))}</b>.
              <button type="button" class="primary" onMouseDown={keepFocus} onClick={() => run("drag")}>
                Let go
              </button>
            </p>
          )}
          <p class="panel tip">{TIP}</p>
        </div>
        <div class="chat">
          <Log entries={session.log} />
          <CommandLine opensOnEnter={!dialog?.listens} onLine={(line) => session.runTyped(line)} />
        </div>
        {dialog && <Conversation session={session} dialog={dialog} />}
        {sheet && <AbilityBar session={session} sheet={sheet} />}
        <Tools session={session} panel={panel} onChoose={setPanel} />
      </div>
      {menu.open && <MenuPanel key={menu.open.id} session={session} open={menu.open} />}
      {showsAccount && <AccountDialog game={game} onClose={() => setShowsAccount(false)} />}
    </>
  );
}
