import type { ZoneReport } from "../../../server/protocol/editor-live.js";
import { Option, useListBox } from "../controls/list-box.js";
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
  const npcs = report?.figures.filter(({ isPlayer }) => !isPlayer) ?? [];
  const listed = npcs.sort((a, b) => ALPHABET.compare(a.id, b.id)).slice(0, MOST_LISTED);
  const active = listed.findIndex(({ id }) => id === selected);
  const selectAt = (index: number) => onSelect(listed[index]!.id);
  const isCut = report && (report.counts.found > report.figures.length || npcs.length > listed.length);
  const pick = () => selectAt(Math.max(0, active));
  const box = useListBox("NPCs in the zone", { count: listed.length, active, move: selectAt, pick });
  return (
    <div class="live-roster">
      <input
        {...box.search}
        aria-label="Find in the zone"
        placeholder="Find, or press ↓"
        maxLength={100}
        value={find}
        onInput={({ currentTarget }) => onFind(currentTarget.value)}
      />
      <div {...box.list} tabIndex={-1}>
        {listed.map(({ id, doing, isFighting }, index) => (
          <Option key={id} {...box.option(index)} onClick={() => onSelect(id)}>
            <b>{id}</b>
            <span class={isFighting ? "badge error" : "muted small"}>{doing}</span>
          </Option>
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
