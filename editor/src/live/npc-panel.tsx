import type { Catalog } from "../../../server/protocol/editor.js";
import type { NpcReport, Verdict, ZoneReport } from "../../../server/protocol/editor-live.js";
import { IconButton } from "../controls/icon.js";
import { counted } from "../wording.js";
import { ago, Bar, type Open, Pairs, Section } from "./parts.js";
import { ScriptSections, variablePairs } from "./script-panel.js";
import { Steering } from "./tools.js";
import type { Watch } from "./use-watch.js";

/** Being stunned or possessed has a score that nothing can beat. */
const OVERRIDING = 1e9;

const rounded = (points: number) => (points >= OVERRIDING ? "∞" : Math.round(points * 10) / 10);

interface Props {
  report: ZoneReport;
  npc: NpcReport;
  watch: Watch;
  catalog: Catalog;
  open: Open;
  onClose(): void;
}

export function NpcPanel({ report, npc, watch, catalog, open, onClose }: Props) {
  const file = catalog.files.find(({ kind, id }) => kind === "npc" && id === npc.kind)?.file;
  const isMine = report.puppet === npc.id;
  const { leg, path } = npc;
  const memories = [
    ...npc.grudges.map((name) => ["Grudge", name] as const),
    ...npc.rumours.map(({ crime, victim, culprit = "someone unknown", wasSeen, time }) => {
      const rumour = `${crime} of ${victim} by ${culprit}, ${ago(time, report.now)}`;
      return [wasSeen ? "Saw" : "Heard of", rumour] as const;
    }),
    ...variablePairs(report),
  ];
  return (
    <>
      <header class="live-section">
        <div class="row">
          <h2 class="grow">{npc.name}</h2>
          {file && (
            <button type="button" onClick={() => open(file)}>
              Edit
            </button>
          )}
          <button
            type="button"
            onClick={() => watch.order(isMine ? { do: "release" } : { do: "possess", npc: npc.id })}
          >
            {isMine ? "Release" : "Possess"}
          </button>
          <IconButton icon="remove" label="Back to the zone" onClick={onClose} />
        </div>
        <p class="muted small">
          {[npc.id, `level ${npc.level}`, npc.faction, `at ${npc.at.join(", ")}`].filter(Boolean).join(" · ")}
        </p>
        <div class="live-score health">
          <span>Health</span>
          <Bar share={npc.health / 100} />
          <b>{npc.health}</b>
        </div>
        {npc.boons.length > 0 && (
          <p class="live-badges">
            {npc.boons.map(({ name, isCurse, until }) => (
              <span key={name} class={isCurse ? "badge error" : "badge good"}>
                {name}, {Math.ceil((until - report.now) / 1000)} s
              </span>
            ))}
          </p>
        )}
        {isMine && <Steering watch={watch} />}
        {!isMine && npc.possessor && <p class="notice warning">Possessed by {npc.possessor}.</p>}
      </header>
      <Decisions npc={npc} />
      <Section title="Holds and threat">
        {npc.holds.length === 0 ? (
          <p class="muted">Nobody holds it.</p>
        ) : (
          <p class="live-badges">
            {npc.holds.map(({ kind, owner }) => (
              <span key={kind + owner} class={kind === "battle" ? "badge error" : "badge warning"}>
                {kind}, held by {owner}
              </span>
            ))}
          </p>
        )}
        {npc.threat.map(({ id, amount, isTarget }) => (
          <div key={id} class={isTarget ? "live-score threat chosen" : "live-score threat"}>
            <span>{isTarget ? `${id} (target)` : id}</span>
            <Bar share={amount / (npc.threat[0]!.amount || 1)} />
            <b>{amount}</b>
          </div>
        ))}
      </Section>
      <Section title={leg ? "Routine and path" : "Path"}>
        <Pairs
          pairs={[
            ...(leg ? [[`${leg.from}–${leg.until}`, [leg.text, leg.hitch].filter(Boolean).join(". ")] as const] : []),
            ["Path", path.length > 0 ? `${counted(path.length, "step")} to ${path.at(-1)!.join(", ")}` : "None"],
            ["Home", npc.home.join(", ")],
          ]}
        />
      </Section>
      <Section title="Memory">
        {memories.length > 0 ? <Pairs pairs={memories} /> : <p class="muted">No grudges, rumours or variables.</p>}
      </Section>
      <ScriptSections {...{ report, watch, open }} />
    </>
  );
}

function Decisions({ npc: { verdicts, decision, reason, leg } }: { npc: NpcReport }) {
  const possible = verdicts.filter((verdict): verdict is Required<Verdict> => verdict.total !== undefined);
  // That decision is only for walking and sleeping. A person at their post is following their routine without it.
  const barred = verdicts.flatMap(({ name, total }) =>
    total !== undefined || (leg && name === "routine") ? [] : name,
  );
  const [best] = possible.sort((a, b) => b.total - a.total);
  const scale = Math.max(50, ...possible.map(({ total }) => (total < OVERRIDING ? total : 0)));
  return (
    <Section title="Decisions">
      {reason && <p>{reason}</p>}
      {possible.map(({ name, total, scores }) => (
        <div key={name} class={name === decision ? "live-score chosen" : "live-score"}>
          <span>{name === decision ? `${name} (chosen)` : name}</span>
          <Bar share={total / scale} />
          <b>{rounded(total)}</b>
          {Object.keys(scores).join() !== "base" && (
            <small class="muted">
              {Object.entries(scores)
                .map(([label, points]) => `${label} ${rounded(points)}`)
                .join(" + ")}
            </small>
          )}
        </div>
      ))}
      {best && decision && best.name !== decision && (
        <p class="small">
          It keeps to “{decision}” until “{best.name}” has led for longer, or something makes it think again.
        </p>
      )}
      <p class="muted small">Condition false: {barred.join(", ") || "none"}.</p>
    </Section>
  );
}
