import type { Creature } from "../sim/core/creatures/creature.js";
import { FULL } from "../sim/core/creatures/sheet.js";
import { type Spot, tilesApart } from "../sim/core/space/geometry.js";
import type { Zone } from "../sim/zone.js";

/** Brings what a game says of its players into the zone, so that NPCs and scripts react as they would to any player. */
export class PlayerSync {
  /** The tile to which each player was last asked to go. Arriving there takes no door, or two doors would loop. */
  private readonly awaited = new WeakMap<Creature, number>();
  private readonly lastBlows = new WeakMap<Creature, { by: Creature; at: number }>();
  private wasPrevented = false;

  constructor(private readonly zone: Zone) {
    const { walks, damage, population, kernel } = zone;
    // An attack or a script may set a player walking, but only the game may move its players.
    walks.aboutToStep.on(({ mover }) => walks.stop(mover));
    damage.hurt.on(({ victim, attacker }) => {
      if (victim.isPlayer) this.lastBlows.set(victim, { by: attacker, at: kernel.now });
    });
    population.moveAsked.on(({ player, zone: id, x, y }) => {
      if (id === zone.id) this.awaited.set(player, zone.space.terrain.spotAt(x, y).tile);
    });
    kernel.events.on("refused", ({ reason }) => {
      this.wasPrevented ||= reason === "prevented";
    });
  }

  /** Says whether the player is now there. If a script bars the way, their game is asked to move them back. */
  move(player: Creature, to: Spot): boolean {
    const { space, doors, walks } = this.zone;
    const from = space.terrain.spot(player.tile);
    const isOwnChoice = this.awaited.get(player) !== to.tile && !player.dead;
    const door = isOwnChoice && doors.at(to) !== doors.at(from) ? doors.at(to) : undefined;
    this.awaited.delete(player);
    this.wasPrevented = false;
    if (isOwnChoice && !door && tilesApart(from, to) === 1) walks.aboutToStep.emit({ mover: player, tile: to.tile });
    const isBarred = this.wasPrevented;
    if (!isBarred) this.put(player, to);
    this.wasPrevented = isBarred;
    if (door && player.present) doors.enter(player, door);
    if (this.wasPrevented) this.zone.population.moveAsked.emit({ player, zone: this.zone.id, x: from.x, y: from.y });
    return !isBarred;
  }

  /** Moves them without running scripts or taking doors. */
  put(player: Creature, { tile }: Spot): void {
    const { space, walks, kernel } = this.zone;
    if (!player.present || player.tile === tile) return;
    space.beginStep(player, tile, kernel.now);
    player.readyAt = kernel.now;
    walks.changed.emit(player);
    walks.announceArrival(player);
  }

  /** A player who dies in the tick of a blow was killed by it. */
  setHealth(player: Creature, health: number): void {
    const { kernel, damage, players, population } = this.zone;
    const bounded = Math.min(FULL, health);
    if (player.dead) {
      if (health > 0) players.reviveInPlace(player, bounded);
    } else if (health <= 0) {
      const blow = this.lastBlows.get(player);
      damage.slay(blow?.at === kernel.now ? blow.by : player, player);
    } else if (bounded !== player.health.at(kernel.now)) {
      player.health.set(bounded, kernel.now);
      population.changed.emit(player);
    }
  }
}
