import { z } from "zod";
import type { Creature } from "../body/creature.js";
import type { Abilities } from "../combat/abilities.js";
import type { Arena } from "../combat/arena.js";
import { Alarm, type Timer } from "../kernel/scheduler.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { isWithin, type Spot, tilesApart } from "../space/geometry.js";
import { affordableAbilities } from "./arms.js";

/** How long an NPC puts up with enemies that it has no way to get at, and how often it looks for one. */
const HELPLESS_MS = 4000;
const LOOK_MS = 1000;

interface Tether {
  anchor: Spot;
  patience: Timer;
  /** When it could last get at an enemy. */
  hadWayAt: number;
}

export const leashKeys = {
  leash: z.number().min(0).max(4096).default(12).describe("How far from its spawn tile it chases before it gives up."),
  patience: seconds.min(1).default(30).describe("It also gives up after this long without a blow from either side."),
};

export const leashRules = {
  hatredLeash: z.number().min(1).max(100).default(2).describe("How many times as far it chases someone most hated."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof leashKeys> {}
}

/** Makes an NPC give up a fight that has drawn it too far or come to nothing, whatever it is doing in that fight. */
export class Leashes {
  /** For each NPC that is fighting or retreating. */
  private readonly tethers = new Map<Creature, Tether>();
  /** Where each enemy stood when an NPC gave up on them. */
  private readonly abandoned = new WeakMap<Creature, Map<string, number>>();

  constructor(
    private readonly arena: Arena & { readonly abilities: Abilities },
    /** One who roams may be past its leash before any fight, so that is measured from where the fight began. */
    private readonly roams: (npc: Creature) => boolean,
    private readonly rules: Parsed<typeof leashRules>,
  ) {
    const { population, space, walks } = arena;
    for (const signal of [population.changed, population.gone]) signal.on((npc) => npc.isPlayer || this.update(npc));
    walks.cautions.push(({ holds }) => holds.length > 0);
    space.moved.on((npc) => {
      const tether = this.tethers.size > 0 && npc.holds.length > 0 && this.tethers.get(npc);
      if (tether && !isWithin(npc, tether.anchor, this.lengthOf(npc))) this.giveUp(npc);
    });
  }

  lengthOf(npc: Creature): number {
    const isEnraged =
      npc.faction && this.arena.fights.enemiesOf(npc).some((enemy) => npc.bandTowards(enemy) === "mostHated");
    return npc.traits.leash * (isEnraged ? this.rules.hatredLeash : 1);
  }

  anchorOf(npc: Creature): Spot {
    return this.tethers.get(npc)?.anchor ?? npc.home;
  }

  /** For a change to the map. */
  reanchor(): void {
    const { terrain } = this.arena.space;
    for (const [npc, tether] of this.tethers) {
      const anchor = terrain.openNear(tether.anchor);
      tether.anchor = terrain.areJoined(anchor.tile, npc.tile) ? anchor : npc.home;
    }
  }

  /** An NPC does not set out again after someone it could not get to, until they move. */
  hasGivenUpOn(npc: Creature, enemy: Creature): boolean {
    return this.abandoned.get(npc)?.get(enemy.id) === enemy.tile;
  }

  private update(npc: Creature): void {
    const tether = this.tethers.get(npc);
    const isTethered = npc.isAutonomous && npc.present && (npc.retreating || npc.isHeldBy("battle"));
    if (isTethered && !tether) {
      const anchor = this.roams(npc) ? this.arena.space.terrain.spot(npc.tile) : npc.home;
      const patience = new Alarm(() => this.checkPatience(npc, tied));
      const tied: Tether = { anchor, patience, hadWayAt: this.arena.kernel.now };
      this.tethers.set(npc, tied);
      this.checkPatience(npc, tied);
    } else if (tether && !isTethered) {
      tether.patience.cancel();
      this.tethers.delete(npc);
    }
  }

  private checkPatience(npc: Creature, tether: Tether): void {
    const { kernel, fights } = this.arena;
    const { now } = kernel;
    if (npc.retreating || fights.enemiesOf(npc).some((enemy) => this.canGetAt(npc, enemy))) tether.hadWayAt = now;
    const deadline = Math.min(fights.lastBlowAt(npc) + npc.traits.patience * 1000, tether.hadWayAt + HELPLESS_MS);
    if (now < deadline) kernel.scheduler.schedule(tether.patience, Math.min(deadline, now + LOOK_MS));
    else this.giveUp(npc);
  }

  private canGetAt(npc: Creature, enemy: Creature): boolean {
    const { space, stats } = this.arena;
    const { terrain } = space;
    if (terrain.areJoined(npc.tile, enemy.tile) || terrain.isInReach(npc, enemy, stats.weapon(npc).range)) return true;
    return affordableAbilities(npc, "enemy", this.arena).some(
      ({ range, area, sight }) => tilesApart(npc, enemy) <= (range || area) && (!sight || terrain.canSee(npc, enemy)),
    );
  }

  private giveUp(npc: Creature): void {
    if (npc.retreating) return;
    const { kernel, fights, population } = this.arena;
    this.abandoned.set(npc, new Map(fights.enemiesOf(npc).map(({ id, tile }) => [id, tile])));
    npc.retreating = true;
    kernel.events.emit("retreated", npc, { x: npc.x, y: npc.y });
    fights.withdraw(npc);
    population.changed.emit(npc);
  }
}
