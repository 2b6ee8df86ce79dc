import { useEffect, useRef } from "preact/hooks";
import { positionAt, type Scenery } from "../../protocol.js";
import type { Session } from "../../session/session.js";
import { holds, middleOf, type Point } from "../../world/geometry.js";
import { loadPainter } from "../../world/terrain/load-painter.js";
import { openTileNear } from "../../world/terrain/open-tiles.js";
import { keepFocus, useTicks } from "../hooks.js";
import { areaAround, drawGround, drawMarks } from "./chart.js";

const REDRAW_MS = 250;
/** On so small a picture, a press on a roof means the street beside it. */
const SLACK_TILES = 4;

interface Props {
  session: Session;
  scenery: Scenery;
  onWalk?(): void;
}

/** A picture of the zone and who is in it. A press walks there, and each door is a button. */
export function ZoneMap({ session, scenery, onWalk }: Props) {
  const { game, self, tutorial } = session;
  const [ground, marks] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const area = areaAround(self ? positionAt(self, game.now()) : { x: 0, y: 0 }, scenery);
  const doors = scenery.doors.filter((door) => holds(area, middleOf(door)));

  useTicks(REDRAW_MS);
  useEffect(() => {
    let isWanted = true;
    void loadPainter(scenery).then((painter) => isWanted && drawGround(ground.current!, painter, scenery, area));
    return () => {
      isWanted = false;
    };
  }, [scenery, area.x, area.y]);
  // However often the state changes, it is drawn once a tick.
  useEffect(() => drawMarks(marks.current!, session, doors, area), [Math.floor(performance.now() / REDRAW_MS)]);

  function walkNear(wanted: Point): void {
    const { x, y } = openTileNear(scenery, wanted, SLACK_TILES);
    tutorial.learn("map");
    void session.run(`goto ${x} ${y}`);
    onWalk?.();
  }

  function press({ offsetX, offsetY }: MouseEvent): void {
    const scale = marks.current!.clientWidth / area.width;
    walkNear({ x: area.x + offsetX / scale - 0.5, y: area.y + offsetY / scale - 0.5 });
  }

  return (
    <div class="zone-map" style={{ "--shape": area.width / area.height }}>
      <canvas ref={ground} />
      <canvas ref={marks} class="marks" onClick={press} />
      {doors.map((door) => {
        const { x, y } = middleOf(door);
        const [left, top] = [(x + 0.5 - area.x) / area.width, (y + 0.5 - area.y) / area.height];
        return (
          <button
            key={`${door.name} ${x} ${y}`}
            type="button"
            aria-label={`Walk to ${door.leadsTo}`}
            title={`Walk to ${door.leadsTo}`}
            style={{ left: `${100 * left}%`, top: `${100 * top}%` }}
            onMouseDown={keepFocus}
            onClick={() => walkNear({ x, y })}
          />
        );
      })}
    </div>
  );
}
