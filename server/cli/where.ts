import { UserError } from "../formats/user-error.js";
import { loadContent } from "../loading/load-content.js";
import { suggest } from "../loading/suggest.js";
import {
  clockTime,
  MINUTES_PER_DAY,
  minuteAt,
  minuteLength,
  timeOfDay,
  WEEKDAYS,
  weekday,
  weekdayAt,
} from "../sim/kernel/day.js";
import { term } from "../sim/kernel/vocabulary.js";
import { activityOn } from "../sim/people/embodiment.js";
import { isWalk, type Leg } from "../sim/people/legs.js";
import { positionOn } from "../sim/people/stride.js";
import { FIRST_STAGE } from "../sim/society/plot.js";
import { importAdditions, type ModuleOption } from "./module.js";
import { contentFolderFor, npcNamed } from "./npc-argument.js";

interface WhereOptions extends ModuleOption {
  at?: string;
  plot?: string;
  json?: boolean;
}

/** `14:30`, or with a day before it. Gives the minutes from the first Monday's midnight. */
function readMoment(text: string, usualDay: number): number {
  const [, dayName, time = text] = /^([a-z]{3,})\.?,? +(.+)$/i.exec(text.trim()) ?? [];
  const [day, minute] = [dayName ? weekday.safeParse(dayName).data : usualDay, timeOfDay.safeParse(time).data];
  if (day === undefined || minute === undefined)
    throw new UserError(`--at must be a time, such as 14:30, "6 pm" or "saturday 6:00".`);
  return day * MINUTES_PER_DAY + minute;
}

function reasonFor({ phase, entry }: Leg, activity: string | undefined, share: number, ends: string): string {
  const percent = `${Math.round(share * 100)}%`;
  const hours = `from ${clockTime(entry.from)}${entry.until === undefined ? "" : ` until ${clockTime(entry.until)}`}`;
  const goal = entry.at ?? entry.pass!.join(" → ");
  if (phase === "pass") return `passing ${goal} ${hours}, ${percent} of the way through this zone`;
  if (phase === "walk")
    return `on the way to ${goal} for ${clockTime(entry.from)}, ${percent} of the way through this zone`;
  return phase === "act"
    ? `at ${goal} ${hours}${activity ? `, to ${activity}` : ""}`
    : `waiting until ${ends}, by the entry for ${goal} ${hours}`;
}

/** By the routine alone: what has happened in a running game is not taken into account. */
export async function where(npc: string, dir: string | undefined, options: WhereOptions): Promise<void> {
  const folder = contentFolderFor(npc, dir);
  const content = loadContent(folder, await importAdditions(options));
  const { world, zones } = content;
  const [kind, traits] = npcNamed(npc, content, folder);
  const people = content.people.byKind.get(kind);
  if (!people && traits.routine)
    throw new UserError(
      `${kind} is the type of other NPCs, and so is nobody. Ask for one of them, or give it a spawn.`,
    );
  if (!people?.[0] || (!traits.routine && people[0].others.size === 0)) {
    const homes = [...zones.values()].filter(
      ({ id, spawns }) => spawns.some((spawn) => spawn.npc === kind) || people?.[0]?.usual.zones.has(id),
    );
    throw new UserError(
      `${kind} has no routine. It is spawned in ${homes.map(({ id }) => id).join(" and ") || "no zone"}.`,
    );
  }
  const start = world.startDay * MINUTES_PER_DAY + world.startTime;
  const week = WEEKDAYS.length * MINUTES_PER_DAY;
  const now =
    (((options.at === undefined ? start : readMoment(options.at, world.startDay)) - start + week) % week) *
    minuteLength(world);
  const stage = options.plot === undefined ? FIRST_STAGE : term.safeParse(options.plot).data;

  for (const person of people) {
    const timetable = person.others.get(stage ?? "") ?? (stage === FIRST_STAGE ? person.usual : undefined);
    if (!timetable)
      throw new UserError(
        `${kind} has no routine for "${options.plot}". ${suggest(options.plot!, person.others.keys())}`.trim(),
      );
    const leg = timetable.at(now);
    const zone = zones.get(leg.from.zone)!;
    const spot = positionOn(person, leg, now, zone.terrain);
    const activity = activityOn(person, leg, world);
    const why = reasonFor(
      leg,
      activity,
      (now - leg.start) / (leg.end - leg.start),
      clockTime(minuteAt(leg.end, world)),
    );
    const facts = {
      ...{
        who: person.id,
        day: WEEKDAYS[weekdayAt(now, world)],
        time: clockTime(minuteAt(now, world)),
        zone: zone.id,
        x: spot.x,
        y: spot.y,
      },
      ...{ place: zone.rooms.find(({ area }) => area.has(spot))?.name, isWalking: isWalk(leg), activity, why },
    };
    const line = `${facts.who}, ${facts.day} ${facts.time}: in ${zone.id} at ${spot.x}, ${spot.y}${facts.place ? ` (${facts.place})` : ""}, ${why}.`;
    console.log(options.json ? JSON.stringify(facts) : line);
  }
}
