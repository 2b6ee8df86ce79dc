import { useState } from "preact/hooks";
import type { Session } from "../session/session.js";
import { ActionButton } from "./action-button.js";
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { keepFocus } from "./hooks.js";
import { ZoneMap } from "./map/zone-map.js";

interface Props {
  session: Session;
  onEnlarge(): void;
  onAccount(): void;
}

/** The corner with the zone's name, its map, the time and the connection. */
export function Whereabouts({ session, onEnlarge, onAccount }: Props) {
  const { game, scenery } = session;
  const [isFolded, setFolded] = useState(false);
  return (
    <section class="whereabouts panel">
      <h1>
        <button type="button" aria-expanded={!isFolded} onMouseDown={keepFocus} onClick={() => setFolded(!isFolded)}>
          {scenery?.title ?? "…"}
        </button>
      </h1>
      {scenery && !isFolded && <ZoneMap session={session} scenery={scenery} />}
      <div class="row">
        <Clock game={game} />
        <Connection status={game.status} />
      </div>
      {!isFolded && (
        <div class="row">
          <ActionButton label="Larger map" onPress={onEnlarge}>
            <kbd>N</kbd> Map
          </ActionButton>
          <ActionButton label={game.account.isGuest ? "Guest account" : "Account"} onPress={onAccount}>
            Account
          </ActionButton>
        </div>
      )}
    </section>
  );
}
