import { useRef } from "preact/hooks";
import type { DialogState } from "../protocol.js";
import type { Session } from "../session/session.js";
import { DialogBox } from "./dialog-box.js";
import { usePanelFocus } from "./hooks.js";
import { Log } from "./log.js";
import { ShopPanel } from "./shop-panel.js";

const MOST_NEWS = 3;

/** A dialog and its shop. Where they hide the log, they repeat its rewards. */
export function Conversation({ session, dialog }: { session: Session; dialog: DialogState }) {
  const { log, game } = session;
  const { shop, bag } = game;
  const panel = usePanelFocus();
  const before = useRef(log.at(-1)?.key ?? -1).current;
  // These show elsewhere: in the dialog, in a notice, or as the list of wares.
  const shown = ["speech", "notice", shop && "plain"];
  const news = log.filter(({ key, tone }) => key > before && !shown.includes(tone)).slice(-MOST_NEWS);
  return (
    <div ref={panel} class="conversation" tabIndex={-1}>
      {news.length > 0 && (
        <div key={news.at(-1)?.key} class="news" aria-hidden="true">
          <Log entries={news} />
        </div>
      )}
      {shop && bag && <ShopPanel key={dialog.npc} shop={shop} bag={bag} run={session.intend} />}
      <DialogBox session={session} dialog={dialog} />
    </div>
  );
}
