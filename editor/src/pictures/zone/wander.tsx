import { useState } from "preact/hooks";
import type { Typed } from "../../controls/number-input.js";
import type { Draft } from "../../draft.js";
import { asObject } from "../../json.js";
import { drag, takeArrow } from "../drag.js";
import type { Area } from "../map-camera.js";
import { useMapFrame } from "../map-view.js";
import { effective, setOverType } from "../values.js";

export const writtenRange = (npc: Draft | undefined) => asObject(npc && effective(npc, "randomMovement")).maxTiles;

/** `loaded` is the range as the server has it, which knows the default. */
export function rangeOf(npc: Draft | undefined, loaded: number): number {
  const maxTiles = writtenRange(npc);
  return typeof maxTiles === "number" ? maxTiles : loaded;
}

export const setRange = (npc: Draft, tiles: Typed) => setOverType(npc, ["randomMovement", "maxTiles"], tiles);

const grown = ({ x, y, width, height }: Area, by: number) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** Everywhere that a spawn's NPCs may wander. With the NPC's file, it has a handle. */
export function WanderArea({ around, range, npc }: { around: Area; range: number; npc?: Draft }) {
  const { scale } = useMapFrame();
  const [dragged, setDragged] = useState<number>();
  const area = grown(around, dragged ?? range);
  if (!npc) return range > 0 ? <rect class="wander" {...area} /> : null;
  const rangeAt = (pixels: number) => Math.max(0, range + Math.round(pixels / scale));
  const change = (tiles: number) => {
    if (tiles !== range) setRange(npc, tiles);
    setDragged(undefined);
  };
  return (
    <>
      <rect class="wander chosen" {...area} />
      <circle
        class="wander-handle"
        role="slider"
        tabindex={0}
        aria-label={`Wander area of ${npc.id}`}
        aria-valuemin={0}
        aria-valuenow={range}
        cx={area.x + area.width + (area.width === 1 ? 10 / scale : 0)}
        cy={area.y + area.height / 2}
        r={6 / scale}
        onPointerDown={(press) =>
          drag(press, {
            move: ({ x }) => setDragged(rangeAt(x)),
            drop: ({ x }) => change(rangeAt(x)),
            cancel: () => change(range),
          })
        }
        onKeyDown={(event) => {
          const step = takeArrow(event);
          if (step) change(Math.max(0, range + step.x - step.y));
        }}
      />
    </>
  );
}
