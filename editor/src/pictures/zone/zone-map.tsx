import { useEffect, useRef, useState } from "preact/hooks";
import { useRemembered } from "../../controls/use-remembered.js";
import type { ViewProps } from "../../draft.js";
import { asList, asObject } from "../../json.js";

import type { Point } from "../map-camera.js";
import { MapView } from "../map-view.js";
import { usePicture } from "../use-picture.js";
import { referenceKey, textOf } from "../values.js";
import { MarkDetails } from "./mark-details.js";
import { type Board, MarkLayer } from "./mark-layer.js";
import { MarkList } from "./mark-list.js";
import { marksOf, middleOf } from "./marks.js";
import { lackOf, ToolDetails } from "./tool-details.js";
import { addMark, type Tool } from "./tools.js";
import "./marks.css";
import "./zone-map.css";

const TOOLS = ["spawn", "place", "door", "start"] as const;

const Toggle = ({ label, isOn, set }: { label: string; isOn: boolean; set(isOn: boolean): void }) => (
  <label class="row small">
    <input type="checkbox" checked={isOn} onChange={() => set(!isOn)} />
    {label}
  </label>
);

export function ZoneMap({ draft, catalog, open, draftOf }: ViewProps) {
  const root = useRef<HTMLDivElement>(null);
  const [key, select] = useState<string>();
  const [toFocus, setToFocus] = useState<{ key: string }>();
  const [tool, take] = useState<Tool>();
  // The map must not move from under a drag.
  const [isPointing, setPointing] = useState(false);
  const openedNpcs = useRef(new Set<string>()).current;
  const [showsWander, setShowsWander] = useRemembered("wander areas", false);
  const [showsBlocked, setShowsBlocked] = useRemembered("blocked tiles", false);
  const spawned = asList(asObject(draft.value).spawns).map((spawn) => referenceKey(textOf(asObject(spawn).npc) ?? ""));
  const { picture } = usePicture("zone", { zone: draft.id, npcs: [...new Set(spawned)] });

  const marks = marksOf(draft, picture?.drawn ?? []);
  const selected = marks.find((mark) => mark.key === key);
  const figures = new Map(picture?.figures.map((figure) => [referenceKey(figure.npc), figure]));
  const figureOf: Board["figureOf"] = ({ role, name }) =>
    role === "spawn" ? figures.get(referenceKey(name)) : undefined;
  const npcId = selected && figureOf(selected)?.npc;
  if (npcId) openedNpcs.add(npcId);
  // Only the files of those that were selected are loaded, and so only they can have unsaved changes from here.
  const npcs = new Map(
    catalog.files
      .filter(({ kind, id }) => kind === "npc" && openedNpcs.has(id))
      .map(({ id, file }) => [id, draftOf(file)]),
  );

  const focus = (selector: string) => root.current!.querySelector<SVGElement>(selector)?.focus({ preventScroll: true });
  const board: Board = {
    ...{ draft, marks, selected, figureOf, select, open },
    npcOf: (mark) => npcs.get(figureOf(mark)?.npc ?? ""),
    edit: ({ path }) => path && open(draft.file, path),
    remove({ remove, owner }) {
      if (!remove) return;
      focus(".map-view > svg");
      select(owner);
      remove();
    },
  };
  const go = (next: string) => {
    select(next);
    setPointing(false);
    setToFocus({ key: next });
  };
  useEffect(() => toFocus && focus(`[data-mark="${CSS.escape(toFocus.key)}"]`), [toFocus]);

  const lack = tool && lackOf(tool, marks);
  const onPick = (tile: Point) => {
    if (!tool) return select(undefined);
    if (lack) return;
    const added = addMark(draft, tool, tile);
    if (tool.role === "stop") return;
    take(undefined);
    go(added);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape from the controls inside it.
    <div
      class={`picture zone-map ${tool ? "adding" : ""}`}
      ref={root}
      onPointerDownCapture={() => setPointing(true)}
      onKeyDownCapture={() => setPointing(false)}
      onKeyDown={(event) => event.key === "Escape" && take(undefined)}
    >
      <div class="row wrapping">
        {TOOLS.map((role) => (
          <button
            type="button"
            key={role}
            class={role}
            aria-pressed={tool?.role === role}
            onClick={() => take(tool?.role === role ? undefined : { role, name: "", to: "" })}
          >
            <i /> Add a {role}
          </button>
        ))}
        <span class="grow" />
        <Toggle label="All wander areas" isOn={showsWander} set={setShowsWander} />
        <Toggle label="Blocked tiles" isOn={showsBlocked} set={setShowsBlocked} />
      </div>
      <div class="map-and-panel">
        <MapView
          zone={draft.id}
          onPick={onPick}
          reveal={selected && !isPointing ? middleOf(selected.area) : undefined}
          showsBlocked={showsBlocked}
        >
          <MarkLayer board={board} showsWander={showsWander} />
        </MapView>
        <aside class="stack">
          {tool && <ToolDetails {...{ tool, lack, catalog, take }} />}
          {!tool && selected && <MarkDetails board={board} mark={selected} take={take} />}
          <MarkList board={board} go={go} />
        </aside>
      </div>
      <p class="muted small">
        Drag to move, and drag a corner to resize. Or pick from the list: arrow keys move, Shift and arrows resize,
        Delete removes, Enter opens its fields.
      </p>
    </div>
  );
}
