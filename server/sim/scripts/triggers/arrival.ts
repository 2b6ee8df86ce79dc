import type { Creature } from "../../body/creature.js";
import { reference } from "../../kernel/vocabulary.js";
import { isInTheFlesh } from "../crossings.js";
import type { Owner } from "../stage.js";
import { defineTrigger } from "../words.js";

export const arrivalTrigger = defineTrigger({
  name: "arrival",
  args: reference("npcs"),
  sentence:
    "When the NPC {value} and a player come to be in the place or zone together, whichever is last. The cause is the player.",
  owners: ["place", "zone"],
  hasCause: true,
  listen(stage, raise) {
    const { space, whereabouts, population } = stage;
    const isAwaited = (npc: Creature) => stage.valuesOf("arrival").includes(npc.kind);
    const entered = (creature: Creature): Owner[] => {
      const from = creature.previousTile < 0 ? undefined : space.terrain.spot(creature.previousTile);
      const places = whereabouts.placesAt(creature).filter((place) => !from || !whereabouts.surrounds(place, from));
      return from ? places : [...places, whereabouts.zone];
    };
    space.moved.on((mover) => {
      if (!mover.isPlayer && !isAwaited(mover)) return;
      for (const place of entered(mover)) {
        const inZone = () => [...(mover.isPlayer ? population.npcs : population.players).values()];
        for (const other of place.room ? whereabouts.creaturesOn(place.room.area) : inZone()) {
          const [npc, player] = mover.isPlayer ? [other, mover] : [mover, other];
          if (!npc.isPlayer && player.isPlayer && isInTheFlesh(player) && isAwaited(npc))
            raise([place], { cause: player, matches: (kind) => kind === npc.kind });
        }
      }
    });
  },
});
