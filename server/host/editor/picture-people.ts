import type { Content } from "../../loading/load-content.js";
import type { Figure, PictureRoutes, RoutinePicture, Stretch, Whereabouts } from "../../protocol/editor-pictures.js";
import type { Traits } from "../../sim/core/creatures/creature.js";
import { MINUTES_PER_DAY, minuteLength, timeOfDay, weekdays } from "../../sim/core/day.js";
import { term } from "../../sim/core/vocabulary.js";
import type { Person } from "../../sim/features/routines/person.js";
import { INSTANT, type Timetable } from "../../sim/features/routines/timetables/legs.js";
import { strideAt, wayOf } from "../../sim/features/routines/timetables/stride.js";
import { goalOf, momentOf, whereabouts } from "../../sim/features/routines/whereabouts.js";

export const figureOf = (npc: string, { name, sprite }: Traits): Figure => ({ npc, name, sprite });

const timetableOf = ({ usual, others }: Person, stage: string | undefined) =>
  others.get(term.safeParse(stage).data ?? "") ?? usual;

function stretchesOf(timetable: Timetable, day: number, { world }: Content): Stretch[] {
  const midnight = momentOf(day * MINUTES_PER_DAY, world);
  const end = midnight + world.dayLength * 1000;
  const minuteOf = (time: number) => (Math.min(time, end) - midnight) / minuteLength(world);
  const stretches: Stretch[] = [];
  for (let now = midnight; now + INSTANT < end; ) {
    const leg = timetable.at(now);
    stretches.push({
      phase: leg.phase,
      start: minuteOf(now),
      end: minuteOf(leg.end),
      zone: leg.from.zone,
      goal: goalOf(leg),
    });
    now = Math.max(leg.end, now + INSTANT);
  }
  return stretches;
}

/** Leaves out the texts that cannot be read. */
const readEach = <Value>(texts: string[], schema: { safeParse(text: string): { data?: Value } }) =>
  Object.fromEntries(
    texts.flatMap((text) => {
      const { data } = schema.safeParse(text);
      return data === undefined ? [] : [[text, data] as const];
    }),
  );

export function routinePicture(
  { npc, stage, day, times, days }: PictureRoutes["routine"]["asks"],
  content: Content,
): RoutinePicture {
  const person = content.people.byKind.get(npc)?.[0];
  return {
    minutes: readEach(times, timeOfDay),
    days: readEach(days, weekdays),
    stretches: person?.traits.routine ? stretchesOf(timetableOf(person, stage), day, content) : [],
  };
}

export function everyonePicture(
  { day, minute, npc, stage }: PictureRoutes["everyone"]["asks"],
  content: Content,
): Whereabouts[] {
  const now = momentOf(day * MINUTES_PER_DAY + minute, content.world);
  return [...content.people.byId.values()].map((person) => {
    const timetable = timetableOf(person, person.kind === npc ? stage : undefined);
    const { who, zone, x, y, why, isWalking } = whereabouts(person, timetable, now, content);
    const { terrain } = content.zones.get(zone)!;
    const leg = timetable.at(now);
    const rest = isWalking ? strideAt(now, wayOf(person, leg, terrain), leg.start, leg.end, terrain).rest : [];
    const ahead = rest.map((tile) => terrain.spot(tile)).map(({ x, y }): [number, number] => [x, y]);
    const reason = person.traits.routine ? why : "at their spawn all day";
    return { ...figureOf(person.kind, person.traits), who, zone, x, y, why: reason, ahead };
  });
}
