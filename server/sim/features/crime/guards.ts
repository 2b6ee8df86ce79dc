import type { Reaction } from "../../core/behaviours/activity.js";
import { goNear, inTurn, pause, withinTime } from "../../core/behaviours/steps.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { savable } from "../../core/saving.js";
import { nearest, type Spot } from "../../core/space/geometry.js";
import { keepMemories } from "../factions/facts.js";
import { grievanceIn, isAbout, type Rumour } from "../factions/standings.js";
import { isAlert, type Sight } from "../perception/sight.js";
import type { Arrests } from "./arrests.js";

const LOOK_MS = 3000;
/** Nobody runs after a guard or a culprit, or to a scene, for longer than this. */
export const CHASE_MS = 60_000;
/** How far off a guard can be fetched from, and how far from the scene it looks for the culprit. */
const PATROL_TILES = 64;
const PURSUIT = "in pursuit";

const isOnTheLookout = (npc: Creature) => npc.traits.isGuard && npc.grudges.length > 0;

type Law = Needs<"crime", "guards">;

const pursuing = savable("pursuing", (zone: Law, guard: Creature, player: Creature): Reaction => {
  const approach = goNear(guard, player, 1, zone, () => zone.guards.arrest(guard, player));
  return { sign: PURSUIT, moveOrder: withinTime(CHASE_MS, approach, zone) };
});

const investigating = savable("investigating", (zone: Law, guard: Creature, spot: Spot, rumour?: Rumour): Reaction => {
  const look = pause(LOOK_MS, zone, () =>
    zone.kernel.events.emit("emoted", guard, { text: `${guard.name} looks round the scene.` }),
  );
  const moveOrder = inTurn(withinTime(CHASE_MS, goNear(guard, spot, 1, zone), zone), look);
  return { sign: "investigating", moveOrder, onDone: () => rumour && zone.guards.pursue(guard, rumour) };
});

/** What guards do about what they are told. */
export class Guards {
  constructor(
    private readonly zone: Needs<"crime", "charges">,
    private readonly sight: Sight,
    private readonly arrests: Arrests,
  ) {
    const { space, population, kernel, charges } = zone;
    const meet = (creature: Creature) => {
      if (creature.isPlayer) for (const npc of charges.accusersOf(creature)) this.watchFor(npc, creature);
      else if (isOnTheLookout(creature))
        for (const player of space.players.near(creature, sight.rangeOf(creature))) this.watchFor(creature, player);
    };
    // Something is in the middle of happening, and that finishes first.
    const meetSoon = (creature: Creature) => {
      if (creature.isPlayer ? charges.accusersOf(creature).length > 0 : isOnTheLookout(creature))
        kernel.scheduler.after(0, () => creature.present && meet(creature));
    };
    for (const signal of [space.moved, population.arrived, population.revealed]) signal.on(meetSoon);
    population.changed.on((npc) => npc.isPlayer || meetSoon(npc));
  }

  /** Those who could be told by someone at a spot, even if they must be woken. */
  near(spot: Creature, range = PATROL_TILES): Creature[] {
    const { space } = this.zone;
    const canHelp = (npc: Creature) =>
      npc.traits.isGuard && npc !== spot && !npc.isUnconscious && !npc.isHeldBy("battle");
    return space.npcs.near(spot, range).filter((npc) => canHelp(npc) && space.hasWay(npc, spot));
  }

  /** The one to run to with a rumour, who is never its victim. */
  nearestTo(witness: Creature, rumour: Rumour | undefined): Creature | undefined {
    const guards = this.near(witness).filter((guard) => !rumour || !isAbout(guard, rumour));
    return nearest(witness, guards.filter(isAlert)) ?? nearest(witness, guards);
  }

  /** From now on it stops the culprit on sight, in any zone, until they have settled for it. */
  hear(guard: Creature, rumour: Rumour): void {
    const { npcMemory, population } = this.zone;
    const isNews = npcMemory.isNewsTo(guard, rumour);
    // Older saves show that a debt was paid only by a guard who knows of the crime and bears no grudge.
    const isPaid = !rumour.grievance && !isNews;
    if (rumour.culprit && !isPaid) guard.bear({ identity: rumour.culprit.identity, ...grievanceIn(rumour, guard) });
    if (isNews) npcMemory.learn(guard, rumour);
    keepMemories(guard, this.zone);
    population.changed.emit(guard);
  }

  /** It goes up to a player to ask for a fine, or else attacks them. */
  confront(guard: Creature, player: Creature): void {
    const { minds, space, conversations, reach } = this.zone;
    if (this.arrests.guardOf(player)) return;
    const isNear = guard.wouldFine(player)
      ? space.terrain.isInReach(guard, player, reach)
      : this.sight.notices(guard, player);
    if (isNear) return void this.arrest(guard, player);
    minds.of(guard)?.react(pursuing(this.zone.with({ guards: this }), guard, player));
    // Otherwise an accomplice could hold it back by talking to it.
    for (const other of conversations.talkingTo(guard))
      if (this.arrests.guardOf(other) !== guard) conversations.close(other, "busy");
  }

  arrest(guard: Creature, player: Creature): void {
    if (player.isHidden || !guard.remembers(player) || !this.sight.canGoFor(guard, player)) return;
    if (guard.wouldFine(player)) this.arrests.begin(guard, player);
    else this.zone.fights.engage(guard, player);
  }

  /** It comes to look, and then goes after the culprit if they are still about. */
  send(guard: Creature, rumour: Rumour | undefined, spot: Spot): void {
    if (rumour) this.hear(guard, rumour);
    if (this.isArresting(guard)) return;
    this.zone.minds.of(guard)?.react(investigating(this.zone.with({ guards: this }), guard, spot, rumour));
  }

  pursue(guard: Creature, { culprit }: Rumour): void {
    const { population, space } = this.zone;
    const player = culprit && population.playerWith(culprit.identity);
    if (!player || player.identity !== culprit.identity || !guard.remembers(player)) return;
    if (!player.isVulnerable || player.isHidden || !space.players.near(guard, PATROL_TILES).includes(player)) return;
    this.confront(guard, player);
  }

  /** One that would not take a fine attacks on sight, as any NPC with a grudge does. */
  private watchFor(guard: Creature, player: Creature): void {
    if (!guard.traits.isGuard || !isAlert(guard) || !guard.remembers(player) || !this.sight.notices(guard, player))
      return;
    if (!guard.wouldFine(player) || !this.sight.canGoFor(guard, player)) return;
    const isNear = this.zone.space.terrain.isInReach(guard, player, this.zone.reach);
    if (isNear || !this.isArresting(guard)) this.confront(guard, player);
  }

  private isArresting(guard: Creature): boolean {
    const { minds, conversations } = this.zone;
    if (minds.of(guard)?.reaction?.sign === PURSUIT) return true;
    return conversations.talkingTo(guard).some((player) => this.arrests.guardOf(player) === guard);
  }
}
