import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import { refuse } from "../../core/events.js";
import type { Spot } from "../../core/space/geometry.js";
import { label, looseKey, reference } from "../../core/vocabulary.js";
import type { Owner, Stage } from "../scripts/stage.js";
import { defineTrigger } from "../scripts/word.js";

const directionOf = (from: Spot, to: Spot) => [
  ...(to.y === from.y ? [] : [to.y < from.y ? "north" : "south"]),
  ...(to.x === from.x ? [] : [to.x < from.x ? "west" : "east"]),
];

/** Ghosts, and operators who possess an NPC, set off no triggers. */
const isNoticeable = ({ dead, possessing }: Creature) => !dead && possessing === undefined;

/** Calls `listener` when a creature has moved from one room of the zone into another. */
function onRoomChange(stage: Stage, listener: (creature: Creature) => void): void {
  const { space, walks, locator, view } = stage;
  const isCrossing = (from: number, to: number) => locator.roomAt(from) !== locator.roomAt(to);
  space.moved.on((creature) => {
    if (!locator.hasRooms || creature.previousTile < 0) return;
    if (isCrossing(creature.previousTile, creature.tile)) listener(creature);
  });
  // Nobody waits for a quiet walk, unless its script might be seen.
  walks.planned.on((npc) => {
    if (!locator.hasRooms || !npc.walk?.path.some((tile) => isCrossing(npc.tile, tile))) return;
    if (space.players.near(npc, view).length > 0 && locator.ownersOf(npc).length > 0) walks.wakeUps.endQuiet(npc);
  });
}

export const entryTrigger = defineTrigger({
  name: "entry",
  args: z.never().optional(),
  sentence: "When it enters a room.",
  owners: ["creature", "item"],
  listen(stage, raise) {
    const { population, locator } = stage;
    onRoomChange(stage, (creature) => raise(locator.ownersOf(creature)));
    population.arrived.on((creature) => creature.isPlayer && raise(locator.ownersOf(creature)));
  },
});

export const exitTrigger = defineTrigger({
  name: "exit",
  args: z.never().optional(),
  sentence: "When it leaves a room for another in the zone.",
  owners: ["creature", "item"],
  listen(stage, raise) {
    onRoomChange(stage, (creature) => raise(stage.locator.ownersOf(creature)));
  },
});

export const playerEntryTrigger = defineTrigger({
  name: "playerEntry",
  args: z.never().optional(),
  sentence: "When a player enters its room, or the place or zone.",
  hasCause: true,
  listen({ space, locator }, raise) {
    space.moved.on((player) => {
      if (!player.isPlayer || !isNoticeable(player)) return;
      const from = player.previousTile < 0 ? undefined : space.terrain.spot(player.previousTile);
      const room = locator.roomAt(player.tile);
      const isNewRoom = !from || locator.roomAt(from.tile) !== room;
      const inRoom = isNewRoom && !player.isHidden ? locator.ownersIn(room, "playerEntry") : [];
      const owners = [
        ...inRoom.filter(({ creature }) => creature !== player),
        ...locator.placesAt(player, from),
        ...(from ? [] : [locator.zoneOwner]),
      ];
      if (owners.length > 0) raise(owners, { cause: player });
    });
  },
});

/** A diagonal step goes three ways: north, east and northeast. */
const waysOf = (directions: string[]) => [...directions, directions.join("")];

export const playerExitTrigger = defineTrigger({
  name: "playerExit",
  args: label.meta({ mentions: "exit" }).optional(),
  sentence:
    "When a player is about to walk out of its room, or through a door. {value} is a direction or a door's name, if given.",
  hasCause: true,
  canPrevent: true,
  listen({ walks, doors, space, locator, moveOrders, kernel }, raise) {
    const ask = (player: Creature, owners: Owner[], ways: string[]) => {
      const others = new Map(
        owners.filter(({ creature }) => creature !== player).map((owner) => [owner.identity, owner]),
      );
      const matches = (value?: string) => value === undefined || ways.includes(looseKey(value));
      const { prevented, refusal } = raise([...others.values()], { cause: player, matches });
      if (!prevented) return false;
      moveOrders.set(player, undefined);
      const { reason, message } = refusal ?? refuse("prevented", "You cannot go that way.");
      kernel.events.emit("refused", player, { command: "goto", reason, message });
      return true;
    };
    walks.wakeUps.urgencyChecks.push(
      (mover, tile) => mover.isPlayer && locator.roomAt(mover.tile) !== locator.roomAt(tile),
    );
    walks.aboutToStep.on(({ mover: player, tile }) => {
      // Another script has prevented the step. A game's own player never has a walk.
      if (!player.walk && !player.hosting) return;
      const to = space.terrain.spot(tile);
      // A step onto the door that they are making for is asked about as that door.
      if (!isNoticeable(player) || doors.isGoal(player, to)) return;
      const room = locator.roomAt(player.tile);
      const places = locator.placesAt(player, to);
      const owners = [...(room === locator.roomAt(tile) ? [] : locator.ownersIn(room, "playerExit")), ...places];
      if (owners.length > 0) ask(player, owners, waysOf(directionOf(player, to)));
    });
    doors.approached.on((approach) => {
      const { player, door, from, to } = approach;
      const inRoom = locator.ownersIn(locator.roomAt(player.tile), "playerExit");
      const owners = [...inRoom, ...locator.ownersAround(player, "playerExit")];
      approach.prevented = ask(player, owners, [looseKey(door.name), ...waysOf(directionOf(from, to))]);
    });
  },
});

export const arrivalTrigger = defineTrigger({
  name: "arrival",
  args: reference("npcs"),
  sentence:
    "When the NPC {value} and a player come to be in the place or zone together, whichever is last. The cause is the player.",
  owners: ["place", "zone"],
  hasCause: true,
  listen(stage, raise) {
    const { space, locator, population } = stage;
    const isAwaited = (npc: Creature) => stage.scripts.valuesOf("arrival").includes(npc.kind);
    const entered = (creature: Creature): Owner[] => {
      const from = creature.previousTile < 0 ? undefined : space.terrain.spot(creature.previousTile);
      const places = locator.placesAt(creature, from);
      return from ? places : [...places, locator.zoneOwner];
    };
    space.moved.on((mover) => {
      if (!mover.isPlayer && !isAwaited(mover)) return;
      for (const place of entered(mover)) {
        const inZone = () => [...(mover.isPlayer ? population.npcs : population.players).values()];
        for (const other of place.room ? locator.creaturesOn(place.room.area) : inZone()) {
          const [npc, player] = mover.isPlayer ? [other, mover] : [mover, other];
          if (!npc.isPlayer && player.isPlayer && isNoticeable(player) && isAwaited(npc))
            raise([place], { cause: player, matches: (kind) => kind === npc.kind });
        }
      }
    });
  },
});
