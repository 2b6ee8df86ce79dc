import type { Scenery } from "../../protocol.js";
import type { Session } from "../../session/session.js";
import { keepFocus, takeFocus } from "../hooks.js";
import { COLORS } from "./chart.js";
import { ZoneMap } from "./zone-map.js";

const LEGEND: [keyof typeof COLORS, sign: string, meaning: string][] = [
  ["me", "■", "You"],
  ["player", "■", "Players"],
  ["friend", "■", "Peaceful"],
  ["prey", "■", "Fights back"],
  ["foe", "■", "Hostile"],
  ["offer", "!", "Has a quest"],
  ["step", "?", "Waits for you"],
  ["door", "◆", "Door"],
];

export const LargeMap = ({ session, scenery, onClose }: { session: Session; scenery: Scenery; onClose(): void }) => (
  <section ref={takeFocus} class="large-map panel" tabIndex={-1} aria-label="Map">
    <h2>{scenery.title}</h2>
    <ZoneMap session={session} scenery={scenery} onWalk={onClose} />
    <ul>
      {LEGEND.map(([kind, sign, meaning]) => (
        <li key={kind}>
          <b style={{ color: COLORS[kind] }}>{sign}</b> {meaning}
        </li>
      ))}
    </ul>
    <button type="button" class="close" aria-label="Close the map" onMouseDown={keepFocus} onClick={onClose}>
      ×
    </button>
  </section>
);
