import { DONE, refuse } from "../kernel/outcome.js";
import { Area } from "../space/area.js";
import { boxAround, nearest, overlap, type Spot } from "../space/geometry.js";
import { type Command, findNpc, notFound, type Scene } from "./command.js";
import { findBody } from "./taking.js";

/** Where to stand for what cannot be walked to, such as a keeper behind a counter. */
function vantagePoint(actor: Spot, target: Spot, { space: { terrain }, reach }: Scene): Spot | undefined {
  const around = new Area(terrain, overlap(boxAround(target, target, reach), terrain.bounds));
  const spots = [...around.openSpots()].filter(
    (spot) => terrain.areJoined(actor.tile, spot.tile) && terrain.canSee(spot, target),
  );
  return nearest(target, spots);
}

/** Walks up to an NPC or a body, and then does something to it. This is what a click on one does. */
export const approach: Command = {
  words: ["approach"],
  usage: "approach NPC [talk|shop|steal|knockout|drag], or approach BODY [take|drag]",
  run(actor, text, scene) {
    const [, name, verb] = /^(.+?)(?: (talk|take|shop|steal|knockout|drag))?$/i.exec(text) ?? [];
    if (!name) return undefined;
    const { errands, pursuits, bodies, space } = scene;
    const deed = verb?.toLowerCase() ?? "talk";
    const named = deed === "take" ? undefined : findNpc(actor, name, scene);
    const npc = deed !== "drag" || named?.isUnconscious ? named : undefined;
    const target = npc ?? findBody(actor, name, scene);
    if (!target) return notFound(name);
    const isJoined = space.terrain.areJoined(actor.tile, target.tile);
    const goal = isJoined ? target : vantagePoint(actor, target, scene);
    if (!goal) return refuse("unreachable", "There is no way to get there.");
    const shouldGoOn = () => (npc ? npc.present && !npc.isHidden : bodies.byId.has(target.id));
    const reach = !isJoined ? 0 : npc && ["talk", "shop"].includes(deed) ? Math.min(2, scene.reach) : 1;
    errands.set(actor, (onEnd) => {
      const onReach = () => {
        onEnd();
        if (verb) scene.run(actor, `${verb} ${target.id}`);
      };
      return pursuits.start(actor, { target: goal, reach, shouldGoOn, onReach, onEnd });
    });
    return DONE;
  },
};
