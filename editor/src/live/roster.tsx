import { useId, useLayoutEffect } from "preact/hooks";
import type { ZoneReport } from "../../../server/protocol/editor-live.js";
import { listKeys } from "../controls/picker.js";
import { counted } from "../wording.js";

const MOST_LISTED = 200;
const ALPHABET = new Intl.Collator("en", { numeric: true });

interface Props {
  report?: ZoneReport;
  selected?: string;
  find: string;
  onSelect(id: string): void;
  onFind(text: string): void;
}

/** The zone's NPCs. The arrow keys of its search box go through them. */
export function Roster({ report, selected, find, onSelect, onFind }: Props) {
  const listId = useId();
  const npcs = report?.figures.filter(({ isPlayer }) => !isPlayer) ?? [];
  const listed = npcs.sort((a, b) => ALPHABET.compare(a.id, b.id)).slice(0, MOST_LISTED);
  const active = listed.findIndex(({ id }) => id === selected);
  const selectAt = (index: number) => onSelect(listed[index]!.id);
  const isCut = report && (report.counts.found > report.figures.length || npcs.length > listed.length);
  useLayoutEffect(
    () => void document.getElementById(listId + active)?.scrollIntoView({ block: "nearest" }),
    [selected],
  );
  return (
    <div class="live-roster">
      <input
        role="combobox"
        aria-label="Find in the zone"
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={active < 0 ? undefined : listId + active}
        placeholder="Find, or press ↓"
        maxLength={100}
        value={find}
        onInput={({ currentTarget }) => onFind(currentTarget.value)}
        onKeyDown={listKeys(active, listed.length, selectAt, () => selectAt(Math.max(0, active)))}
      />
      <div id={listId} role="listbox" aria-label="NPCs in the zone" tabIndex={-1}>
        {listed.map(({ id, doing, isFighting }, index) => (
          <button
            key={id}
            id={listId + index}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => onSelect(id)}
          >
            <b>{id}</b>
            <span class={isFighting ? "badge error" : "muted small"}>{doing}</span>
          </button>
        ))}
        {report && listed.length === 0 && <p class="empty">{find ? "Nobody matches." : "There are no NPCs here."}</p>}
      </div>
      {report && (
        <p class="muted small">
          {counted(report.counts.npcs, "NPC")} and {counted(report.counts.players, "player")}.
          {isCut && " Not all are shown. Type to narrow them down."}
        </p>
      )}
    </div>
  );
}
