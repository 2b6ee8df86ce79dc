import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ignoreRepeats } from "../repeats.js";
import type { Session } from "../session/session.js";
import { AbilityBar } from "./ability-bar.js";
import { AccountDialog } from "./account-dialog.js";
import { Coach } from "./coach.js";
import { CommandLine } from "./command-line.js";
import { Conditions } from "./conditions.js";
import { ConnectionNotice } from "./connection.js";
import { Conversation } from "./conversation.js";
import { useDevice, useGameKey, useSession } from "./hooks.js";
import { Log } from "./log.js";
import { LargeMap } from "./map/large-map.js";
import { MenuPanel } from "./menu-panel.js";
import { Passing } from "./passing.js";
import { QuestionDialog } from "./question-dialog.js";
import { QuestTracker } from "./quests.js";
import { type Panel, Tools } from "./tools.js";
import { OwnVitals, TargetFrame } from "./vitals.js";
import { Whereabouts } from "./whereabouts.js";

export function PlayScreen({ session }: { session: Session }) {
  const { game, scenery, self, targeting, menu, tutorial, refusal, headline, narration, question } = session;
  const { sheet, dialog, journal } = game;
  const world = useRef<HTMLDivElement>(null);
  // `receiver` is whom the bag was opened for, from their menu.
  const [{ panel, receiver }, setOpened] = useState<{ panel?: Panel; receiver?: string }>({});
  const setPanel = (panel: Panel | undefined) => setOpened({ panel });
  const [showsMap, setShowsMap] = useState(false);
  const [showsAccount, setShowsAccount] = useState(false);
  const device = useDevice();
  const target = session.creature(targeting.id);
  const isOnline = game.status === "connected";
  const run = (command: string) => void session.run(command);

  function toggleMap(): void {
    tutorial.learn("map");
    setShowsMap(!showsMap);
  }

  useSession(session);
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    ignoreRepeats(lifetime.signal);
    return () => lifetime.abort();
  }, []);
  // Phaser is most of the download, so the title screen does not wait for it.
  useEffect(() => void import("../world/world.js").then(({ startWorld }) => startWorld(world.current!, session)), []);
  useGameKey(({ code, target: focused }) => {
    if (code === "KeyN") toggleMap();
    if (code !== "Escape") return;
    if (focused instanceof HTMLButtonElement) focused.blur();
    if (menu.open) menu.close();
    else if (showsMap) toggleMap();
    else if (game.dialog) run("bye");
    else if (panel) setPanel(undefined);
    else if (!(focused instanceof HTMLButtonElement)) {
      targeting.select(undefined);
      run("stop");
      if (sheet?.dragging) run("drag");
    }
  });

  return (
    <>
      <div ref={world} class={game.me?.status === "ghost" || !isOnline ? "world ghostly" : "world"} />
      <div class={dialog ? "hud talking" : "hud"} data-device={device}>
        <div class="fighters">
          {self && sheet && <OwnVitals creature={self} sheet={sheet} now={game.now} />}
          {target && <TargetFrame key={targeting.id} creature={target} />}
          {journal && <QuestTracker journal={journal} />}
        </div>
        <Whereabouts session={session} onEnlarge={toggleMap} onAccount={() => setShowsAccount(true)} />
        <div class="notices">
          <Conditions session={session} />
          {isOnline && scenery && <Coach tutorial={tutorial} device={device} />}
          {narration && <Passing kind="narration" notice={narration} />}
        </div>
        <div class="chat">
          <Log entries={session.log} />
          <CommandLine opensOnEnter={!dialog?.listens} onLine={session.runTyped} />
        </div>
        {dialog && <Conversation session={session} dialog={dialog} />}
        {sheet && <AbilityBar session={session} sheet={sheet} />}
        <Tools session={session} device={device} panel={panel} receiverId={receiver} onChoose={setPanel} />
      </div>
      {showsMap && scenery && <LargeMap session={session} scenery={scenery} onClose={toggleMap} />}
      <div class="announcements">
        {headline && <Passing kind="headline" notice={headline} />}
        <div aria-live="assertive">{refusal && <Passing kind="refusal" notice={refusal} />}</div>
        <ConnectionNotice status={game.status} />
      </div>
      {menu.open && (
        <MenuPanel
          key={menu.open.id}
          session={session}
          open={menu.open}
          onGive={(id) => setOpened({ panel: "Bag", receiver: id })}
        />
      )}
      {question && <QuestionDialog key={question.command} question={question} onAnswer={session.answer} />}
      {showsAccount && <AccountDialog game={game} onClose={() => setShowsAccount(false)} />}
    </>
  );
}
