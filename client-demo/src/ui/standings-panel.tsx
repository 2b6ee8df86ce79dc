import type { JournalState } from "../protocol.js";
import { BANDS, bandLabel } from "../session/standing.js";

const MOST_OPINION = 5000;

export const StandingsPanel = ({ journal: { standings } }: { journal: JournalState }) => (
  <section class="standings">
    <h2>Standing</h2>
    {standings.size === 0 && <p class="faint">No faction has met you yet.</p>}
    <ul>
      {[...standings.entries()].map(([id, { name, opinion, band }]) => (
        <li key={id} class="entry" data-band={band}>
          <h3>
            {name}{" "}
            <small>
              <span class="name">{bandLabel(band)}</span> {opinion}
            </small>
          </h3>
          <div class="scale" style={{ "--at": `${50 + (50 * opinion) / MOST_OPINION}%` }} />
          <small class="faint">{BANDS[band]?.meaning}</small>
        </li>
      ))}
    </ul>
  </section>
);
