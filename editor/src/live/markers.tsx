import type { CreatureSummary, Point, ZoneReport } from "../../../server/protocol/editor-live.js";
import { drag } from "../pictures/drag.js";
import { useMapFrame } from "../pictures/map-view.js";

/** With at least this many pixels to a tile, there is room for every name. */
const ROOMY = 22;

const middleOf = ([x, y]: Point) => `${x + 0.5},${y + 0.5}`;

interface Props {
  report: ZoneReport;
  /** Where an NPC would be spawned. */
  mark: Point | undefined;
  onSelect(id: string): void;
}

/** Everyone in the zone, and the path, home and enemies of the NPC that is inspected. */
export function Markers({ report: { figures, npc }, mark, onSelect }: Props) {
  const { scale, shown } = useMapFrame();
  const radius = Math.max(0.36, 5 / scale);
  const isShown = ({ at: [x, y] }: CreatureSummary) =>
    x + 1 >= shown.x && y + 1 >= shown.y && x <= shown.x + shown.width && y <= shown.y + shown.height;
  const enemies = figures.filter(({ id }) => npc?.threat.some((enemy) => enemy.id === id));
  const goal = npc?.path.at(-1);
  // The last is drawn on top.
  const drawn = [...figures.filter((figure) => figure.id !== npc?.id && isShown(figure)), ...(npc ? [npc] : [])];
  return (
    <g class="live-markers">
      {mark && <rect class="mark" x={mark[0]} y={mark[1]} width={1} height={1} rx={0.15} />}
      {npc && <rect class="home" x={npc.home[0]} y={npc.home[1]} width={1} height={1} rx={0.15} />}
      {npc && goal && (
        <g class="path">
          <polyline points={[npc.at, ...npc.path].map(middleOf).join(" ")} />
          <circle cx={goal[0] + 0.5} cy={goal[1] + 0.5} r={radius / 2} />
        </g>
      )}
      {npc &&
        enemies.map(({ id, at }) => <polyline key={id} class="enmity" points={[npc.at, at].map(middleOf).join(" ")} />)}
      {drawn.map(({ id, name, at: [x, y], isPlayer, isFighting, doing }) => (
        <g
          key={id}
          data-id={id}
          class={["figure", isPlayer && "player", isFighting && "fighting", id === npc?.id && "chosen"]
            .filter(Boolean)
            .join(" ")}
          style={{ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` }}
          onPointerDown={(press) => isPlayer || drag(press, { move() {}, click: () => onSelect(id) })}
        >
          <title>{`${id}: ${doing}`}</title>
          {id === npc?.id && <circle class="ring" r={radius * 1.7} />}
          <circle r={radius} />
          {(isPlayer || id === npc?.id || scale >= ROOMY) && (
            <text
              class="map-label"
              y={isPlayer ? radius + 13 / scale : -radius * (id === npc?.id ? 1.7 : 1) - 5 / scale}
              text-anchor="middle"
            >
              {name}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
