import type { NpcSummary } from "../../../../server/protocol/editor-pictures.js";
import { drag, takeArrow } from "../drag.js";
import { type Area, type Point, type Size, within } from "../map-camera.js";
import { useMapFrame } from "../map-view.js";
import { Token } from "../token.js";
import { isOneTile, type Mark, titleOf, written } from "./marks.js";

const CORNERS = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
];
/** A larger area is taken by its edge or its name, which leaves the rest to pan the map by. */
const SMALL_TILES = 16;

const moved = (area: Area, by: Point, map: Size): Area => ({
  ...area,
  x: within(area.x + by.x, 0, map.width - area.width),
  y: within(area.y + by.y, 0, map.height - area.height),
});

function resized({ x, y, width, height }: Area, corner: Point, by: Point, map: Size): Area {
  const along = (from: number, length: number, isFar: number, change: number, limit: number) => {
    const low = isFar ? from : within(from + change, 0, from + length - 1);
    return [low, (isFar ? within(from + length + change, from + 1, limit) : from + length) - low] as const;
  };
  const [across, down] = [along(x, width, corner.x, by.x, map.width), along(y, height, corner.y, by.y, map.height)];
  return { x: across[0], y: down[0], width: across[1], height: down[1] };
}

interface MarkProps {
  mark: Mark;
  /** Where its counter stands. */
  at: Point;
  figure?: NpcSummary;
  isSelected: boolean;
  /** Focus selects, so Tab would lose the selection if it passed through every mark. */
  isTabStop: boolean;
  isFaulty: boolean;
  select(): void;
  /** Shows it somewhere while it is dragged. */
  preview(area: Area | undefined): void;
  remove(): void;
  edit(): void;
}

function changesTo({ area, put }: Mark, scale: number, preview: MarkProps["preview"]) {
  const commit = (next: Area) => `${written(next)}` !== `${written(area)}` && put?.(next);
  const follow = (press: PointerEvent, change: (by: Point) => Area) => {
    const areaAt = ({ x, y }: Point) => change({ x: Math.round(x / scale), y: Math.round(y / scale) });
    const drop = (by: Point) => {
      commit(areaAt(by));
      preview(undefined);
    };
    drag(press, put ? { move: (by) => preview(areaAt(by)), drop, cancel: () => preview(undefined) } : { move() {} });
  };
  return { commit, follow };
}

export function MarkShape(props: MarkProps) {
  const { mark, at, figure, isSelected, isTabStop, isFaulty, select, preview, remove, edit } = props;
  const { scale, scenery } = useMapFrame();
  const { role, name, area, put, canResize } = mark;
  const { commit, follow } = changesTo(mark, scale, preview);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = put && takeArrow(event);
    if (step && !event.shiftKey) commit(moved(area, step, scenery));
    else if (step && canResize) commit(resized(area, { x: 1, y: 1 }, step, scenery));
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (event.key === "Enter") edit();
  };
  const isRegion = role === "place" || role === "door";
  const isSolid = isSelected || area.width * area.height <= SMALL_TILES;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      role="button"
      tabindex={isTabStop ? 0 : -1}
      data-mark={mark.key}
      aria-label={`${titleOf(mark)}, at ${written(area).join(", ")}${mark.path ? "" : ", drawn in Tiled"}`}
      aria-pressed={isSelected}
      class={`mark ${role} ${mark.path ? "" : "tiled"} ${isFaulty ? "faulty" : ""}`}
      onFocus={select}
      onKeyDown={onKeyDown}
      onPointerDown={(press) => follow(press, (by) => moved(area, by, scenery))}
    >
      {(isRegion || (!isOneTile(area) && (isSelected || !mark.anchor))) && (
        <>
          <rect class={`region ${isSolid ? "solid" : ""}`} {...area} />
          <rect class="edge" {...area} />
        </>
      )}
      {isRegion ? (
        <text class="map-label" x={area.x + 3 / scale} y={area.y + (area.y * scale < 16 ? 13 : -5) / scale}>
          {name}
          {!mark.path && <tspan> · Tiled</tspan>}
        </text>
      ) : (
        <Token
          at={at}
          look={role === "spawn" ? (figure ?? { name }) : undefined}
          text={role === "stop" ? name : role === "start" ? "★" : undefined}
          caption={role === "spawn" ? `${name}${mark.path ? "" : " · Tiled"}` : undefined}
        />
      )}
    </g>
  );
}

/** Apart from the mark, so that they can be drawn over every other. */
export function MarkHandles({ mark, preview }: Pick<MarkProps, "mark" | "preview">) {
  const { scale, scenery } = useMapFrame();
  const { follow } = changesTo(mark, scale, preview);
  const { area, role } = mark;
  const handle = 9 / scale;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: this only leaves the focus on the mark, whose keys resize it.
    <g class={`mark handles ${role}`} onMouseDown={(press) => press.preventDefault()}>
      {CORNERS.map((corner) => (
        <rect
          key={`${corner.x}${corner.y}`}
          class={`handle ${corner.x === corner.y ? "falling" : "rising"}`}
          x={area.x + corner.x * area.width - handle / 2}
          y={area.y + corner.y * area.height - handle / 2}
          width={handle}
          height={handle}
          onPointerDown={(press) => follow(press, (by) => resized(area, corner, by, scenery))}
        />
      ))}
    </g>
  );
}
