import type { CreatureSummary, NpcReport, Point, RoutineLeg } from "../../protocol/editor-live.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { clockTime, minuteAt } from "../../sim/core/day.js";
import type { Spot } from "../../sim/core/space/geometry.js";
import { Detours } from "../../sim/features/routines/detours.js";
import type { PeopleIndex } from "../../sim/features/routines/person.js";
import type { Presence } from "../../sim/features/routines/presence.js";
import type { Leg } from "../../sim/features/routines/timetables/legs.js";
import type { Zone } from "../../sim/zone.js";

/** With one of these decisions, a person is following their routine. */
const ROUTINE_DECISIONS = ["idle", "routine", "wander"];

const hasRoutine = (npc: Creature, presence: Presence | undefined): presence is Presence =>
  presence !== undefined && (npc.traits.routine !== undefined || presence.person.others.size > 0);

const pointOf = ({ x, y }: Spot): Point => [x, y];

function doing(creature: Creature, { minds, people }: Zone): string {
  if (creature.isPlayer) return creature.dead ? "ghost" : "player";
  const decision = minds.activityOf(creature);
  if (!ROUTINE_DECISIONS.includes(decision)) return decision;
  const isAtPost = decision === "idle" && hasRoutine(creature, people.presenceOf(creature));
  return creature.activity ?? (isAtPost ? "routine" : decision);
}

export const summaryOf = (creature: Creature, zone: Zone): CreatureSummary => ({
  id: creature.id,
  name: creature.name,
  at: pointOf(creature),
  isPlayer: creature.isPlayer,
  health: Math.round(creature.health.at(zone.kernel.now)),
  doing: doing(creature, zone),
  isFighting: creature.isHeldBy("battle"),
});

function describeLeg({ phase, entry }: Leg): string {
  const place = entry.at ?? entry.pass?.join(", ") ?? "home";
  const activity = entry.do ? `: ${entry.do}` : "";
  const texts: Record<Leg["phase"], string> = {
    act: `At ${place}${activity}`,
    wait: "Waiting to set off",
    walk: `Walking to ${place}${activity}`,
    pass: `Passing ${place}`,
    held: `Held up, on the way to ${place}`,
  };
  return texts[phase];
}

function legOf(npc: Creature, zone: Zone, { atlas }: PeopleIndex): RoutineLeg | undefined {
  const presence = zone.people.presenceOf(npc);
  if (!hasRoutine(npc, presence)) return undefined;
  const read = (key: string) => zone.memory.read("world", key);
  const kept = presence.body?.leg;
  const leg = kept ?? new Detours(read, () => atlas).timetableOf(presence.person).at(zone.kernel.now);
  // A leg may have begun before the world did, and a forced one has no start time.
  const dayMs = zone.day.dayLength * 1000;
  const timeOf = (time: number) =>
    clockTime(minuteAt((Number.isFinite(time) ? time : zone.kernel.now) + dayMs, zone.day));
  const lateness = leg.isDetour ? "Catching up after a delay" : undefined;
  const decision = zone.minds.activityOf(npc);
  const hitch = kept
    ? lateness
    : ROUTINE_DECISIONS.includes(decision)
      ? "About to go back to it"
      : `Interrupted by “${decision}”`;
  return { text: describeLeg(leg), from: timeOf(leg.start), until: timeOf(leg.end), hitch };
}

/** Standing at a routine's post is not a decision, so the scores alone would say that the NPC is idle. */
function reasonOf(npc: Creature, { minds }: Zone, leg: RoutineLeg | undefined): string | undefined {
  const decision = minds.activityOf(npc);
  if (leg && ROUTINE_DECISIONS.includes(decision)) return `It follows its routine. ${leg.text}, until ${leg.until}.`;
  return decision === "idle" ? "It is idle: no decision's condition holds." : undefined;
}

function grudgesOf(npc: Creature, { population, npcMemory }: Zone): string[] {
  const known = [...population.players.values(), ...npcMemory.rumoursOf(npc).map(({ culprit }) => culprit)];
  return npc.remembered.map(
    (identity) => known.find((someone) => someone?.identity === identity)?.name ?? "a player who is elsewhere",
  );
}

/** What an NPC is doing and why. This changes nothing, and draws no random numbers. */
export function reportOn(npc: Creature, zone: Zone, people: PeopleIndex): NpcReport {
  const { fights, npcMemory, space } = zone;
  const mind = zone.minds.of(npc)!;
  const target = fights.targetOf(npc)?.id;
  const leg = legOf(npc, zone, people);
  return {
    ...summaryOf(npc, zone),
    kind: npc.kind,
    level: npc.level,
    faction: npc.traits.faction,
    decision: mind.decision?.name,
    reason: reasonOf(npc, zone, leg),
    verdicts: mind.explain(),
    holds: [...npc.holds],
    threat: [...fights.threatTo(npc)]
      .map(([id, amount]) => ({ id, amount: Math.round(amount * 10) / 10, isTarget: id === target }))
      .sort((a, b) => b.amount - a.amount),
    boons: [...npc.boons].map(({ name, curse, until }) => ({ name, isCurse: curse, until })),
    grudges: grudgesOf(npc, zone),
    rumours: npcMemory
      .rumoursOf(npc)
      .map(({ crime, victim, culprit, wasSeen, time }) => ({ crime, victim, culprit: culprit?.name, wasSeen, time })),
    leg,
    home: pointOf(npc.home),
    path: npc.walk?.path.slice(npc.walk.taken).map((tile) => pointOf(space.terrain.spot(tile))) ?? [],
    possessor: npc.possessor,
  };
}
