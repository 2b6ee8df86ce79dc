import type { Fate, ScriptLabel, ZoneReport } from "../../../server/protocol/editor-live.js";
import { useRemembered } from "../controls/use-remembered.js";
import { ago, type Open, Pairs, Section, Source } from "./parts.js";
import type { Watch } from "./use-watch.js";

const FATES: Record<Fate, { look: string; badge: string; reason?: string }> = {
  ran: { look: "good", badge: "Ran" },
  condition: { look: "warning", badge: "Skipped", reason: "Its condition is false" },
  chance: { look: "warning", badge: "Skipped", reason: "Its chance did not come up" },
  cooldown: { look: "warning", badge: "Skipped", reason: "It is cooling down" },
  once: { look: "warning", badge: "Skipped", reason: "It runs only once" },
  running: { look: "warning", badge: "Skipped", reason: "It is already running" },
  refused: { look: "warning", badge: "Refused" },
  failed: { look: "error", badge: "Failed" },
};

interface Props {
  report: ZoneReport;
  watch: Watch;
  open: Open;
}

const titleOf = ({ name, when }: ScriptLabel) => name ?? when;

export const variablePairs = ({ variables }: ZoneReport) =>
  variables.map(([name, value]) => [name, <code key={name}>{JSON.stringify(value)}</code>] as const);

/** What the inspector shows while no NPC is chosen. */
export function ZonePanel({ title, ...props }: Props & { title: string }) {
  const pairs = variablePairs(props.report);
  return (
    <>
      <header class="live-section">
        <h2>{title}</h2>
        <p class="muted small">It stays awake while you watch. Choose an NPC to see what it is doing, and why.</p>
        {props.report.missing && <p class="notice warning">{props.report.missing} has died or left the zone.</p>}
      </header>
      <Section title="Variables">
        {pairs.length > 0 ? <Pairs pairs={pairs} /> : <p class="muted">None is set in the zone or the world.</p>}
      </Section>
      <ScriptSections {...props} />
    </>
  );
}

export function ScriptSections({ report, watch, open }: Props) {
  const { scripts, notes, figures, npc, now } = report;
  const players = figures.filter(({ isPlayer }) => isPlayer).map(({ id }) => id);
  const [chosen, setCause] = useRemembered<string | undefined>("cause", undefined);
  const cause = chosen === "" ? undefined : (players.find((id) => id === chosen) ?? players[0]);
  const ownerOf = ({ owner, ownerName }: ScriptLabel) => (owner === npc?.id ? undefined : ownerName);
  if (npc && scripts.length + notes.length === 0)
    return (
      <Section title="Scripts">
        <p class="muted">It has none.</p>
      </Section>
    );
  return (
    <>
      <Section title="Fire a trigger">
        {scripts.length === 0 ? (
          <p class="muted">{npc ? "It has no scripts." : "The zone and its places have no scripts."}</p>
        ) : (
          <label class="row small">
            <span class="muted">As if set off by</span>
            <select class="grow" value={cause ?? ""} onChange={({ currentTarget }) => setCause(currentTarget.value)}>
              <option value="">nobody</option>
              {players.map((id) => (
                <option key={id}>{id}</option>
              ))}
            </select>
          </label>
        )}
        {scripts.map((script) => (
          <div key={script.owner + script.key} class="row">
            <div class="grow">
              <b>{titleOf(script)}</b>{" "}
              <span class="muted small">
                {[script.name && script.when, ownerOf(script)].filter(Boolean).join(" · ")}
              </span>
              <Source {...script} open={open} />
            </div>
            <button
              type="button"
              aria-label={`Fire ${titleOf(script)}`}
              onClick={() => watch.order({ do: "fire", owner: script.owner, script: script.key, cause })}
            >
              Fire
            </button>
          </div>
        ))}
      </Section>
      <Section title="Scripts that ran or were skipped">
        {notes.length === 0 && <p class="muted">None since you began to watch.</p>}
        {notes.map((note) => (
          <div key={note.owner + note.key + note.fate} class="live-note">
            <span class={`badge ${FATES[note.fate].look}`}>{FATES[note.fate].badge}</span>
            <div>
              <b>{titleOf(note)}</b>{" "}
              <span class="muted small">
                {[
                  ownerOf(note),
                  note.cause && `by ${note.cause}`,
                  note.count > 1 && `${note.count} times`,
                  ago(note.time, now),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <p class="small">{[FATES[note.fate].reason, note.detail].filter(Boolean).join(": ")}</p>
              <Source {...note} open={open} />
            </div>
          </div>
        ))}
      </Section>
    </>
  );
}
