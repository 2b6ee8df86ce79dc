import { z } from "zod";
import { DOOR } from "../../../core/space/occupancy.js";
import { defineEffect, type Impact } from "./effect.js";

function tileBehind({ zone, user, target }: Impact): number | undefined {
  const { terrain, occupancy } = zone.space;
  const [across, down] = [target.x - user.x, target.y - user.y];
  const [dx, dy] = Math.abs(across) >= Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
  const { tile } = terrain.spotAt(target.x + dx, target.y + dy);
  const isFree =
    tile !== target.tile && terrain.canStep(target, dx, dy) && !occupancy.has(tile, target.stoppedBy | DOOR);
  return isFree && target.readyAt <= zone.kernel.now ? tile : undefined;
}

export const push = defineEffect({
  intent: "harm",
  args: z.literal(true).describe("Knocks a target who stands still back one tile, if that is free."),
  isUseful: (_, impact) => tileBehind(impact) !== undefined,
  apply(_, impact) {
    const tile = tileBehind(impact);
    const { zone, target } = impact;
    if (tile === undefined) return;
    if (target.hosting) zone.population.teleport(target, tile);
    else zone.walks.shove(target, tile);
  },
});
