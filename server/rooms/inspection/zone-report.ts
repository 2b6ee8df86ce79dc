import { type InspectRequest, LIVE_LIMITS, type ZoneReport } from "../../protocol/editor-live.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { clockTime, minuteAt, WEEKDAYS, weekdayAt } from "../../sim/core/day.js";
import type { PeopleIndex } from "../../sim/features/routines/person.js";
import { ownerOfCreature } from "../../sim/features/scripts/locator.js";
import type { Holder, Owner } from "../../sim/features/scripts/stage.js";
import type { Zone } from "../../sim/zone.js";
import { reportOn, summaryOf } from "./npc-report.js";
import type { Recorder } from "./recorder.js";
import { labelOf } from "./recorder.js";

const MAX_VARIABLES = 200;

const placesOf = ({ locator, definition }: Zone): Owner[] => [
  locator.zoneOwner,
  ...definition.rooms.map((room) => locator.ownerOfRoom(room)),
];

function variablesOf(zone: Zone, npc: Creature | undefined): ZoneReport["variables"] {
  const nameOf = ({ room }: Owner) => (room ? `${room.name}: place` : "zone");
  const holders: [string, Holder][] = npc
    ? [["self", ownerOfCreature(npc)]]
    : [...placesOf(zone).map((place): [string, Holder] => [nameOf(place), place]), ["world", "world"]];
  return holders
    .flatMap(([scope, holder]) =>
      zone.memory
        .entriesOf(holder)
        // Other keys with a colon are the engine's own.
        .filter(([key]) => !key.includes(":") || key.startsWith("plot:"))
        .map(([key, value]): ZoneReport["variables"][number] => [`${scope}.${key}`, value]),
    )
    .slice(0, MAX_VARIABLES);
}

interface Sources {
  zone: Zone;
  recorder: Recorder;
  people: PeopleIndex;
  /** The content folder. */
  root: string;
}

export function reportOnZone(
  { zone, recorder, people, root }: Sources,
  { selected, find = "" }: InspectRequest,
): ZoneReport {
  const { population, locator, kernel, day } = zone;
  const npc = population.npcs.get(selected ?? "");
  const wanted = find.trim().toLowerCase();
  const found = [...population.players.values(), ...population.npcs.values()].filter(
    ({ id, name }) => !wanted || `${id} ${name}`.toLowerCase().includes(wanted),
  );
  const owners = npc ? locator.ownersOf(npc) : placesOf(zone);
  return {
    now: kernel.now,
    clock: clockTime(minuteAt(kernel.now, day)),
    weekday: WEEKDAYS[weekdayAt(kernel.now, day)]!,
    figures: found.slice(0, LIVE_LIMITS.creaturesShown).map((creature) => summaryOf(creature, zone)),
    counts: { npcs: population.npcs.size, players: population.players.size, found: found.length },
    npc: npc && reportOn(npc, zone, people),
    missing: npc ? undefined : selected,
    variables: variablesOf(zone, npc),
    scripts: owners.flatMap((owner) => locator.scriptsOf(owner).map((script) => labelOf(script, owner, root))),
    notes: recorder.notes.of(npc?.id),
    happenings: recorder.happenings.of(npc?.id),
  };
}
