import type { Creature } from "../sim/core/creatures/creature.js";
import { DONE, type Outcome, refuse } from "../sim/core/events.js";
import { ABSENT, type Runtime } from "./runtime.js";

export interface Blow<Client> {
  /** The player who dealt it. Without one there is no fight, no blame and no loot. */
  by?: Client;
  /** With a type, such as `fire`, the NPC's resistances and weaknesses count. */
  damageType?: string;
  weapon?: string;
}

/** The game's side of a fight. */
export interface Fighting<Client> {
  /** Takes exactly `points` from an NPC's health. Whether the blow could reach it is for the game to say. */
  hurt(id: string, points: number, blow?: Blow<Client>): Outcome;
  kill(id: string, blow?: Blow<Client>): Outcome;
  heal(id: string, points: number): Outcome;
}

const NO_BLOW = refuse("bad-arguments", "Whoever strikes is given as { by: client }.");

export function fighting<Client>(runtime: Runtime<Client>): Fighting<Client> {
  const { host } = runtime;
  const { fights, damage, stats, kernel } = runtime.zone;

  /** `damageTo` is out of 100. */
  function strike(id: string, blow: Blow<Client> | undefined, damageTo: (npc: Creature) => number): Outcome {
    const { by, damageType = "bludgeoning", weapon = "blow" } = blow ?? {};
    if (host.isClient(blow) || typeof blow === "string") return NO_BLOW;
    if (by && !host.isClient(by)) return host.notClient;
    return runtime.changeNpc("a blow", id, (npc) => {
      const attacker = by ? runtime.playerOf(by) : npc;
      if (!attacker) return ABSENT;
      if (attacker.dead) return refuse("ghost", "You cannot do that as a ghost.");
      if (!npc.isVulnerable) return refuse("evading", `${npc.name} cannot be fought just now.`);
      if (by) fights.clash(attacker, npc);
      damage.inflictExactly(attacker, npc, { damage: damageTo(npc), damageType, weapon });
      return DONE;
    });
  }

  return {
    hurt(id, points, blow) {
      if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Damage is a number from 0 up.");
      return strike(id, blow, (npc) => {
        const factor = blow?.damageType ? stats.susceptibility(npc, blow.damageType) : 1;
        return (points * factor) / npc.traits.toughness;
      });
    },
    kill: (id, blow) => strike(id, blow, (npc) => npc.health.at(kernel.now)),
    heal(id, points) {
      if (!Number.isFinite(points) || points < 0) return refuse("bad-arguments", "Healing is a number from 0 up.");
      return runtime.changeNpc("heal", id, (npc) => damage.heal(npc, npc, points / npc.traits.toughness) ?? DONE);
    },
  };
}
