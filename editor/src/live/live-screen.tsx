import { useState } from "preact/hooks";
import type { LiveWorld, Point } from "../../../server/protocol/editor-live.js";
import { useRemembered } from "../controls/use-remembered.js";
import { MapView } from "../pictures/map-view.js";
import type { ScreenProps } from "../views.js";
import { capitalised } from "../wording.js";
import { Happenings } from "./happenings.js";
import { Markers } from "./markers.js";
import { NpcPanel } from "./npc-panel.js";
import { Labelled, WithWorld } from "./parts.js";
import { Roster } from "./roster.js";
import { ZonePanel } from "./script-panel.js";
import { ClockForm, SpawnForm, type TypedPoint, tileOf } from "./tools.js";
import { useWatch } from "./use-watch.js";

export const LiveScreen = (props: ScreenProps) => (
  <WithWorld>{(world) => <ZoneChoice {...props} world={world} />}</WithWorld>
);

function ZoneChoice(props: ScreenProps & { world: LiveWorld }) {
  const { zones, startZone } = props.world;
  const [chosen, choose] = useRemembered("zone", startZone);
  const id = zones.some((zone) => zone.id === chosen) ? chosen : startZone;
  return (
    <div class="live">
      <div class="live-zone">
        <Labelled label="Zone">
          <select value={id} onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {zones.map((zone) => (
              <option key={zone.id} value={zone.id}>
                {zone.title}
              </option>
            ))}
          </select>
        </Labelled>
      </div>
      <LiveZone key={id} {...props} zone={zones.find((zone) => zone.id === id)!} />
    </div>
  );
}

function LiveZone({
  world,
  zone,
  catalog,
  open,
}: ScreenProps & { world: LiveWorld; zone: LiveWorld["zones"][number] }) {
  const [selected, setSelected] = useRemembered<string | undefined>(`selected in ${zone.id}`, undefined);
  const [find, setFind] = useState("");
  const [mark, setMark] = useRemembered<TypedPoint>(`mark in ${zone.id}`, zone.start);
  const [reveal, setReveal] = useState<{ x: number; y: number }>();
  const watch = useWatch(zone.id, selected, find);
  const { report, outcome, trouble } = watch;
  const npc = report?.npc;
  const isSteering = npc !== undefined && npc.id === report?.puppet;

  function select(id: string | undefined): void {
    const at = report?.figures.find((figure) => figure.id === id)?.at;
    setSelected(id);
    if (at) setReveal({ x: at[0], y: at[1] });
  }

  function pick([x, y]: Point): void {
    const there = report?.figures.find(({ at, isPlayer }) => !isPlayer && at[0] === x && at[1] === y);
    if (there) select(there.id);
    else if (isSteering) void watch.order({ do: "command", line: `goto ${x} ${y}` });
    else setMark([x, y]);
  }

  const hint = isSteering
    ? `Click a tile to walk ${npc.id} there.`
    : "Click an NPC to inspect it, or a tile to spawn there.";
  const isBad = trouble !== undefined || outcome?.isRefused;
  return (
    <>
      <div class="live-tools">
        <p class="live-clock" role="timer" aria-label="The world's clock">
          <span>{report ? capitalised(report.weekday) : "Waking…"}</span>
          <b>{report?.clock ?? "--:--"}</b>
        </p>
        <ClockForm watch={watch} />
        <SpawnForm watch={watch} world={world} at={mark} onMove={setMark} onSpawn={select} />
      </div>
      <Roster report={report} selected={selected} onSelect={select} find={find} onFind={setFind} />
      <div class="live-stage">
        <div class="live-map">
          <MapView zone={zone.id} reveal={reveal} onPick={({ x, y }) => pick([x, y])}>
            {report && <Markers report={report} mark={tileOf(mark)} onSelect={select} />}
          </MapView>
        </div>
        <p role="status" class={isBad ? "notice error" : "notice"}>
          {trouble ?? outcome?.message ?? hint}
        </p>
        {report && <Happenings report={report} />}
      </div>
      <aside class="live-panel" aria-label="Inspector">
        {report && npc && (
          <NpcPanel key={npc.id} {...{ report, npc, watch, catalog, open }} onClose={() => select(undefined)} />
        )}
        {report && !npc && <ZonePanel title={zone.title} {...{ report, watch, open }} />}
      </aside>
    </>
  );
}
