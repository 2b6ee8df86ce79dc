import { Alarm } from "../../kernel/scheduler.js";
import { itemOrCorpse } from "../values.js";
import { defineTrigger } from "../words.js";

const SOON_MS = 100;
const AGAIN_MS = 5000;

export const objectInRoomTrigger = defineTrigger({
  name: "objectInRoom",
  args: itemOrCorpse,
  sentence: "When the item {value}, or a `corpse`, lies in its room, and every 5 seconds while it does.",
  listen(stage, raise) {
    const { bodies, whereabouts, kernel } = stage;
    const sweep = new Alarm(() => {
      const wanted = new Set(stage.valuesOf("objectInRoom"));
      const lying = [...bodies.byId.values()].flatMap((body) => {
        const things = [...(body.decayed ? [] : ["corpse"]), ...[...body.goods.items].map(({ kind }) => kind)];
        return things.filter((thing) => wanted.has(thing)).map((thing) => ({ body, thing }));
      });
      if (lying.length === 0) return;
      kernel.scheduler.schedule(sweep, kernel.now + AGAIN_MS);
      const rooms = new Set(lying.map(({ body }) => whereabouts.roomAt(body.tile)));
      const places = new Map(
        lying.flatMap(({ body }) => whereabouts.placesAt(body)).map((place) => [place.identity, place]),
      );
      for (const owner of [
        ...[...rooms].flatMap((room) => whereabouts.ownersIn(room)),
        ...places.values(),
        whereabouts.zone,
      ]) {
        raise([owner], {
          matches: (value) => lying.some(({ body, thing }) => thing === value && whereabouts.surrounds(owner, body)),
        });
      }
    });
    // Not at once, or a script that makes the thing it waits for would never let the tick end.
    const sweepSoon = () =>
      kernel.scheduler.schedule(sweep, Math.min(sweep.dueAt ?? Number.POSITIVE_INFINITY, kernel.now + SOON_MS));
    bodies.changed.on(sweepSoon);
    sweepSoon();
  },
});
