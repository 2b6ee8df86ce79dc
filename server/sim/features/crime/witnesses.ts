import type { Reaction } from "../../core/behaviours/activity.js";
import { goNear, pause, withinTime } from "../../core/behaviours/steps.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import type { Spot } from "../../core/space/geometry.js";
import { hearsayOf, type Rumour } from "../factions/standings.js";
import { fleeing } from "../fighting/flight.js";
import { isAlert, type Sight } from "../perception/sight.js";
import { reactionsTo, type WitnessReaction } from "../perception/witnessing.js";
import type { Crimes, Sighting } from "./crimes.js";
import { tell } from "./crimes.js";
import { CHASE_MS, type Guards } from "./guards.js";

const FETCHING = "fetching a guard";
const EARSHOT = 12;
const FLIGHT_MS = 6000;
const REPORT_MS = 1500;
/** How long before an NPC reacts to the mere sight of the same player again. */
const STARTLE_MS = 30_000;

interface Alert {
  words: string;
  spot: Spot;
  culprit?: Creature;
  /** Absent for the mere sight of a player. */
  rumour?: Rumour;
}

type Scene = Needs<"crime", "guards" | "witnesses">;

const takingFlight = savable(
  "taking flight",
  (zone: Needs<"crime">, npc: Creature, feared: Spot): Reaction => ({
    sign: "fleeing",
    moveOrder: withinTime(FLIGHT_MS, (_, saved) => fleeing(zone.minds.of(npc)!, feared, saved), zone),
  }),
);

const fetching = savable(
  "fetching",
  (zone: Scene, npc: Creature, guard: Creature, alert: Alert, isLastTry: boolean): Reaction => ({
    sign: FETCHING,
    moveOrder: withinTime(CHASE_MS, goNear(npc, guard, 2, zone), zone),
    onDone: () => zone.witnesses.endFetch(npc, guard, alert, isLastTry),
  }),
);

const reporting = savable("reporting", (zone: Scene, npc: Creature, guard: Creature, alert: Alert): Reaction => {
  const report = () => {
    zone.kernel.events.emit("said", npc, { text: `Guard! ${alert.words}` });
    zone.kernel.events.emit("reported", npc, { target: guard.id });
    zone.guards.send(guard, alert.rumour && hearsayOf(alert.rumour), alert.spot);
  };
  return { sign: FETCHING, moveOrder: pause(REPORT_MS, zone, report) };
});

/** What NPCs do about what they see. */
export class Witnesses {
  /** The longest range of any NPC here that reacts to players as such, or -1. */
  private widestRange = -1;
  private readonly startled = new WeakMap<Creature, Map<Identity, number>>();
  private readonly scene: Scene;

  constructor(
    private readonly zone: Needs<"crime">,
    private readonly guards: Guards,
    private readonly sight: Sight,
    crimes: Crimes,
  ) {
    const { population, space, kernel } = zone;
    crimes.seen.on((sighting) => this.react(sighting));
    this.scene = zone.with({ guards, witnesses: this });
    for (const signal of [population.arrived, population.changed]) signal.on((npc) => this.widen(npc));
    zone.walks.wakeUps.noticeChecks.push(() => this.widestRange >= 0);
    space.moved.on((mover) => {
      if (this.widestRange < 0) return;
      for (const other of (mover.isPlayer ? space.npcs : space.players).near(mover, this.widestRange)) {
        const [npc, player] = mover.isPlayer ? [other, mover] : [mover, other];
        if (this.isWary(npc)) kernel.scheduler.after(0, () => this.noticePlayer(npc, player));
      }
    });
  }

  save() {
    const npcs = [...this.zone.population.npcs.values()].filter((npc) => this.startled.has(npc));
    return { widestRange: this.widestRange, startled: new Map(npcs.map((npc) => [npc, this.startled.get(npc)!])) };
  }

  restore({ widestRange, startled }: Saved<Witnesses>): void {
    this.widestRange = widestRange;
    for (const npc of this.zone.population.npcs.values()) this.widen(npc);
    for (const [npc, recent] of startled) this.startled.set(npc, recent);
  }

  /** If that guard has gone or cannot be caught up with, it tries one other, and then shouts. */
  endFetch(npc: Creature, guard: Creature, alert: Alert, isLastTry: boolean): void {
    const mind = this.zone.minds.of(npc)!;
    if (guard.present && !guard.isUnconscious && this.zone.space.terrain.isInReach(npc, guard, 2))
      return void mind.react(reporting(this.scene, npc, guard, alert));
    const other = isLastTry ? undefined : this.guards.nearestTo(npc, alert.rumour);
    if (other) mind.react(fetching(this.scene, npc, other, alert, true));
    else this.shout(npc, alert);
  }

  private widen(npc: Creature): void {
    if (!this.isWary(npc)) return;
    if (this.widestRange < 0) this.zone.walks.wakeUps.endQuietOfPlayers();
    this.widestRange = Math.max(this.widestRange, this.sight.rangeOf(npc));
  }

  private isWary(npc: Creature): boolean {
    return !npc.isPlayer && reactionsTo("player", npc, this.zone.content).length > 0;
  }

  private noticePlayer(npc: Creature, player: Creature): void {
    const { kernel, space } = this.zone;
    const recent = this.startled.get(npc) ?? this.startled.set(npc, new Map()).get(npc)!;
    for (const [identity, until] of recent) if (until <= kernel.now) recent.delete(identity);
    if (recent.has(player.identity) || !isAlert(npc) || !this.sight.notices(npc, player)) return;
    recent.set(player.identity, kernel.now + STARTLE_MS);
    kernel.events.emit("witnessed", npc, { sight: "player", target: player.id });
    const alert = { words: `It is ${player.name}!`, culprit: player, spot: space.terrain.spot(player.tile) };
    this.act(npc, reactionsTo("player", npc, this.zone.content), alert);
  }

  private react({ witness, sight, rumour, spot, culprit }: Sighting): void {
    if (witness.traits.isGuard) this.guards.hear(witness, rumour);
    this.act(witness, reactionsTo(sight, witness, this.zone.content), {
      words: tell(rumour, witness),
      rumour,
      spot,
      culprit,
    });
    if (witness.traits.isGuard) this.guards.send(witness, rumour, spot);
  }

  private act(npc: Creature, reactions: readonly WitnessReaction[], alert: Alert): void {
    const { fights, minds } = this.zone;
    const { culprit } = alert;
    const guard = reactions.includes("fetchGuard") ? this.guards.nearestTo(npc, alert.rumour) : undefined;
    const hasNoGuard = reactions.includes("fetchGuard") && !guard;
    if (reactions.includes("shout") || hasNoGuard) this.shout(npc, alert);
    if (!isAlert(npc)) return;
    if (reactions.includes("attack") && culprit && this.sight.canGoFor(npc, culprit)) {
      if (alert.rumour && npc.wouldFine(culprit)) this.guards.confront(npc, culprit);
      else fights.engage(npc, culprit);
    } else if (guard) minds.of(npc)!.react(fetching(this.scene, npc, guard, alert, false));
    else if (reactions.includes("flee") || hasNoGuard)
      minds.of(npc)!.react(takingFlight(this.zone, npc, culprit ?? alert.spot));
  }

  private shout(npc: Creature, { words, rumour, spot }: Alert): void {
    this.zone.kernel.events.emit("said", npc, { text: `Help! ${words}` });
    const isNews = (guard: Creature) => !rumour || this.zone.npcMemory.isNewsTo(guard, hearsayOf(rumour));
    for (const guard of this.guards.near(npc, EARSHOT).filter(isNews))
      this.guards.send(guard, rumour && hearsayOf(rumour), spot);
  }
}
