import { z } from "zod";
import { isInTheFlesh } from "../crossings.js";
import { defineTrigger } from "../words.js";

export const playerEntryTrigger = defineTrigger({
  name: "playerEntry",
  args: z.never().optional(),
  sentence: "When a player enters its room, or the place or zone.",
  hasCause: true,
  listen({ space, whereabouts }, raise) {
    space.moved.on((player) => {
      if (!player.isPlayer || !isInTheFlesh(player)) return;
      const from = player.previousTile < 0 ? undefined : space.terrain.spot(player.previousTile);
      const room = whereabouts.roomAt(player.tile);
      const isNewRoom = !from || whereabouts.roomAt(from.tile) !== room;
      const owners = [
        ...(isNewRoom && !player.isHidden
          ? whereabouts.ownersIn(room).filter(({ creature }) => creature !== player)
          : []),
        ...whereabouts.placesAt(player).filter((place) => !from || !whereabouts.surrounds(place, from)),
        ...(from ? [] : [whereabouts.zone]),
      ];
      raise(owners, { cause: player });
    });
  },
});
