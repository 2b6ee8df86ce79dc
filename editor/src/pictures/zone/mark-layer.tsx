import { useState } from "preact/hooks";
import { holds } from "../../../../client-demo/src/world/geometry.js";
import type { ZonePicture } from "../../../../server/protocol/editor-pictures.js";
import type { Draft, ViewProps } from "../../draft.js";
import type { Area } from "../map-camera.js";
import { useMapFrame } from "../map-view.js";
import { pointsOf } from "../token.js";
import { groupedBy, problemsUnder } from "../values.js";
import { MarkHandles, MarkShape } from "./mark-shape.js";
import { type Mark, middleOf, written } from "./marks.js";
import { rangeOf, WanderArea } from "./wander.js";

/** More than this on screen would be a blur, and slow to draw, so they become dots. */
const MAX_SHOWN = 300;

/** What the map and the panel beside it share. */
export interface Board {
  draft: Draft;
  marks: Mark[];
  selected?: Mark;
  figureOf(mark: Mark): ZonePicture["figures"][number] | undefined;
  /** The file of a spawn's NPC, once that has been selected. */
  npcOf(mark: Mark): Draft | undefined;
  open: ViewProps["open"];
  select(key: string | undefined): void;
  remove(mark: Mark): void;
  edit(mark: Mark): void;
}

function Crowd({ marks }: { marks: Mark[] }) {
  const { shown, scale } = useMapFrame();
  const dots = marks.map(({ area }) => middleOf(area)).map(({ x, y }) => `M${x + 0.5} ${y + 0.5}h0`);
  return (
    <>
      <path class="crowd" d={dots.join("")} />
      <text class="map-label" x={shown.x + 10 / scale} y={shown.y + 20 / scale}>
        Zoom in to edit these {marks.length}
      </text>
    </>
  );
}

export function MarkLayer({ board, showsWander }: { board: Board; showsWander: boolean }) {
  const { draft, selected, figureOf, npcOf } = board;
  const { shown, scale } = useMapFrame();
  const [dragged, setDragged] = useState<{ key: string; area: Area }>();
  const areaOf = ({ key, area }: Mark) => (key === dragged?.key ? dragged.area : area);
  const chosenSpawn = selected?.owner ?? selected?.key;
  const isChosen = ({ key, owner }: Mark) => (owner ?? key) === chosenSpawn;
  const isOnScreen = ({ area }: Mark) =>
    holds(
      { ...area, width: area.width + shown.width, height: area.height + shown.height },
      { x: shown.x + shown.width, y: shown.y + shown.height },
    );
  const onScreen = board.marks.filter((mark) => isChosen(mark) || isOnScreen(mark));
  const isCrowded = onScreen.length > MAX_SHOWN;
  const marks = isCrowded ? onScreen.filter(isChosen) : onScreen;
  const patrols = groupedBy(
    board.marks.filter(({ owner }) => owner),
    ({ owner }) => owner,
  );
  const spawns = marks.filter(({ role }) => role === "spawn");

  // Spawns that share an area stand side by side in it, and a stop peeps out from under a spawn.
  const sharing = groupedBy(spawns, ({ area }) => `${written(area)}`);
  const standOf = (mark: Mark) => {
    const { x, y } = middleOf(areaOf(mark));
    const neighbours = sharing.get(`${written(mark.area)}`) ?? [];
    if (mark.role === "stop" && neighbours.length > 0) return { x: x - 0.6, y: y - 0.6 };
    return { x: x + Math.max(0, neighbours.indexOf(mark)) * Math.max(1.3, 24 / scale), y };
  };
  const wanderOf = (mark: Mark) => {
    const figure = figureOf(mark);
    if (!figure || figure.hasRoutine || patrols.has(mark.key) || !(showsWander || mark === selected)) return null;
    const npc = npcOf(mark);
    const range = rangeOf(npc, figure.maxTiles);
    return <WanderArea key={mark.key} around={areaOf(mark)} range={range} npc={mark === selected ? npc : undefined} />;
  };

  return (
    <g class={scale >= 40 ? "close" : ""}>
      {isCrowded && <Crowd marks={onScreen} />}
      {spawns.filter((mark) => mark !== selected).map(wanderOf)}
      {[...patrols].map(([owner, stops]) => (
        <polygon
          key={owner}
          class={`patrol ${owner === chosenSpawn ? "chosen" : ""}`}
          points={pointsOf(stops.map(areaOf))}
        />
      ))}
      {marks.map((mark) => (
        <MarkShape
          key={mark.key}
          mark={{ ...mark, area: areaOf(mark) }}
          at={standOf(mark)}
          figure={figureOf(mark)}
          isSelected={mark === selected}
          isTabStop={isChosen(mark)}
          isFaulty={mark.path !== undefined && problemsUnder(draft, mark.path).length > 0}
          select={() => board.select(mark.key)}
          preview={(area) => setDragged(area && { key: mark.key, area })}
          remove={() => board.remove(mark)}
          edit={() => board.edit(mark)}
        />
      ))}
      {selected?.role === "spawn" && wanderOf(selected)}
      {selected?.canResize && selected.put && (
        <MarkHandles
          mark={{ ...selected, area: areaOf(selected) }}
          preview={(area) => setDragged(area && { key: selected.key, area })}
        />
      )}
    </g>
  );
}
