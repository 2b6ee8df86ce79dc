import type { Creature } from "../../body/creature.js";
import { label, looseKey } from "../../kernel/vocabulary.js";
import { directionOf, isInTheFlesh } from "../crossings.js";
import type { Owner } from "../stage.js";
import { defineTrigger } from "../words.js";

/** A diagonal step goes three ways: north, east and northeast. */
const waysOf = (directions: string[]) => [...directions, directions.join("")];

export const playerExitTrigger = defineTrigger({
  name: "playerExit",
  args: label.meta({ mentions: "exit" }).optional(),
  sentence:
    "When a player is about to walk out of its room, or through a door. {value} is a direction or a door's name, if given.",
  hasCause: true,
  canPrevent: true,
  listen({ walks, doors, space, whereabouts, errands, kernel }, raise) {
    const ask = (player: Creature, owners: Owner[], ways: string[]) => {
      const others = new Map(
        owners.filter(({ creature }) => creature !== player).map((owner) => [owner.identity, owner]),
      );
      const matches = (value?: string) => value === undefined || ways.includes(looseKey(value));
      if (!raise([...others.values()], { cause: player, matches }).prevented) return false;
      errands.set(player, undefined);
      kernel.events.emit("refused", player, {
        command: "goto",
        reason: "prevented",
        message: "You cannot go that way.",
      });
      return true;
    };
    walks.aboutToStep.on(({ mover: player, tile }) => {
      const to = space.terrain.spot(tile);
      // A step onto the door that they are making for is asked about as that door.
      if (!isInTheFlesh(player) || doors.isGoal(player, to)) return;
      const room = whereabouts.roomAt(player.tile);
      const places = whereabouts.placesAt(player).filter((place) => !whereabouts.surrounds(place, to));
      const owners = [...(room === whereabouts.roomAt(tile) ? [] : whereabouts.ownersIn(room)), ...places];
      if (owners.length > 0) ask(player, owners, waysOf(directionOf(player, to)));
    });
    doors.approached.on((approach) => {
      const { player, door, from, to } = approach;
      const owners = [...whereabouts.ownersIn(whereabouts.roomAt(player.tile)), ...whereabouts.ownersAround(player)];
      approach.prevented = ask(player, owners, [looseKey(door.name), ...waysOf(directionOf(from, to))]);
    });
  },
});
