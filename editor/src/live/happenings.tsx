import type { ZoneReport } from "../../../server/protocol/editor-live.js";
import { ago } from "./parts.js";

export function Happenings({ report: { happenings, now, npc } }: { report: ZoneReport }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has nothing else to focus
    <section class="live-happenings" aria-label="Events" tabIndex={0}>
      <h3>{npc ? `Events of ${npc.id}` : "Events"}</h3>
      {happenings.length === 0 && <p class="muted">Nothing has happened since you began to watch.</p>}
      <ol>
        {happenings.map(({ number, time, who, text }) => (
          <li key={number}>
            <time class="muted small">{ago(time, now)}</time>
            <span>
              <b>{who}</b> {text}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
