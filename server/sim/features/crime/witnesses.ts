import { goNear, pause, withinTime } from "../../core/behaviours/steps.js";
import type { Creature, Identity } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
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

/** What NPCs do about what they see. */
export class Witnesses {
  /** The longest range of any NPC here that reacts to players as such, or -1. */
  private widestRange = -1;
  private readonly startled = new WeakMap<Creature, Map<Identity, number>>();

  constructor(
    private readonly zone: Needs<"crime">,
    private readonly guards: Guards,
    private readonly sight: Sight,
    crimes: Crimes,
  ) {
    const { population, space, kernel } = zone;
    crimes.seen.on((sighting) => this.react(sighting));
    const widen = (npc: Creature) => {
      if (this.isWary(npc)) this.widestRange = Math.max(this.widestRange, sight.rangeOf(npc));
    };
    for (const signal of [population.arrived, population.changed]) signal.on(widen);
    space.moved.on((mover) => {
      if (this.widestRange < 0) return;
      for (const other of (mover.isPlayer ? space.npcs : space.players).near(mover, this.widestRange)) {
        const [npc, player] = mover.isPlayer ? [other, mover] : [mover, other];
        if (this.isWary(npc)) kernel.scheduler.after(0, () => this.noticePlayer(npc, player));
      }
    });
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
    } else if (guard) this.fetch(npc, guard, alert);
    else if (reactions.includes("flee") || hasNoGuard) {
      const mind = minds.of(npc)!;
      mind.react({
        sign: "fleeing",
        moveOrder: withinTime(FLIGHT_MS, () => fleeing(mind, culprit ?? alert.spot), this.zone),
      });
    }
  }

  private shout(npc: Creature, { words, rumour, spot }: Alert): void {
    this.zone.kernel.events.emit("said", npc, { text: `Help! ${words}` });
    const isNews = (guard: Creature) => !rumour || this.zone.npcMemory.isNewsTo(guard, hearsayOf(rumour));
    for (const guard of this.guards.near(npc, EARSHOT).filter(isNews))
      this.guards.send(guard, rumour && hearsayOf(rumour), spot);
  }

  /** If that guard has gone or cannot be caught up with, it tries one other, and then shouts. */
  private fetch(npc: Creature, guard: Creature, alert: Alert, isLastTry = false): void {
    const { zone } = this;
    const { words, rumour, spot } = alert;
    const mind = zone.minds.of(npc)!;
    const onDone = () => {
      if (!guard.present || guard.isUnconscious || !zone.space.terrain.isInReach(npc, guard, 2)) {
        const other = isLastTry ? undefined : this.guards.nearestTo(npc, rumour);
        return other ? this.fetch(npc, other, alert, true) : this.shout(npc, alert);
      }
      const report = () => {
        zone.kernel.events.emit("said", npc, { text: `Guard! ${words}` });
        zone.kernel.events.emit("reported", npc, { target: guard.id });
        this.guards.send(guard, rumour && hearsayOf(rumour), spot);
      };
      mind.react({ sign: FETCHING, moveOrder: pause(REPORT_MS, zone, report) });
    };
    mind.react({ sign: FETCHING, moveOrder: withinTime(CHASE_MS, goNear(npc, guard, 2, zone), zone), onDone });
  }
}
