import type { JournalState } from "../protocol.js";
import { BANDS, bandLabel } from "../session/standing.js";
import { ActionButton } from "./action-button.js";

const MOST_OPINION = 5000;

interface Props {
  journal: JournalState;
  run(command: string): void;
}

export const StandingsPanel = ({ journal: { standings, warrants }, run }: Props) => (
  <section class="standings">
    <h2>Standing</h2>
    {standings.size === 0 && <p class="faint">No faction has met you yet.</p>}
    <ul>
      {[...warrants.entries()].map(([id, { name, crimes, remedy, payable }]) => (
        <li key={`wanted ${id}`} class="entry warrant foe">
          <h3>
            <span class="name">Wanted by {name}</span>
          </h3>
          <p>
            For {crimes}. {remedy}
          </p>
          {payable && (
            <ActionButton label="Pay the fine to a guard beside you" onPress={() => run("pay")}>
              Pay
            </ActionButton>
          )}
        </li>
      ))}
      {[...standings.entries()].map(([id, { name, opinion, band, remedy }]) => (
        <li key={id} class="entry" data-band={band}>
          <h3>
            {name}{" "}
            <small>
              <span class="name">{bandLabel(band)}</span> {opinion}
            </small>
          </h3>
          <div class="scale" style={{ "--at": `${50 + (50 * opinion) / MOST_OPINION}%` }} />
          <small class="faint">
            {BANDS[band]?.meaning} {remedy}
          </small>
        </li>
      ))}
    </ul>
  </section>
);
