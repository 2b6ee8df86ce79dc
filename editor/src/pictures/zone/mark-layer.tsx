import { useState } from "preact/hooks";
import { holds } from "../../../../client-demo/src/world/geometry.js";
import type { ZonePicture } from "../../../../server/protocol/editor-pictures.js";
import type { Draft, ViewProps } from "../../draft.js";
import type { Area } from "../map-camera.js";
import { useMapFrame } from "../map-view.js";
import { pointsOf } from "../token.js";
import { groupedBy, problemsUnder } from "../values.js";
import { MarkShape } from "./mark-shape.js";
import { type Mark, middleOf, written } from "./marks.js";
import { rangeOf, WanderArea } from "./wander.js";

/** More than this would be a blur, and slow to draw. */
const MAX_SHOWN = 400;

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
  let room = MAX_SHOWN;
  const marks = board.marks.filter((mark) => isChosen(mark) || (isOnScreen(mark) && room-- > 0));
  const patrols = groupedBy(
    board.marks.filter(({ owner }) => owner),
    ({ owner }) => owner,
  );
  const spawns = marks.filter(({ role }) => role === "spawn");

  // Spawns that share an area stand side by side in it.
  const sharing = groupedBy(spawns, ({ area }) => `${written(area)}`);
  const standOf = (mark: Mark) => {
    const { x, y } = middleOf(areaOf(mark));
    const neighbours = sharing.get(`${written(mark.area)}`) ?? [];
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
          isFaulty={mark.path !== undefined && problemsUnder(draft, mark.path).length > 0}
          select={() => board.select(mark.key)}
          preview={(area) => setDragged(area && { key: mark.key, area })}
          remove={() => board.remove(mark)}
          edit={() => board.edit(mark)}
        />
      ))}
      {selected?.role === "spawn" && wanderOf(selected)}
      {room < 0 && (
        <text class="map-label" x={shown.x + 10 / scale} y={shown.y + 20 / scale}>
          Zoom in to see {-room} more
        </text>
      )}
    </g>
  );
}
