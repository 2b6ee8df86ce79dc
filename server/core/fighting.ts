import type { Creature } from "../sim/core/creatures/creature.js";
import { DONE, type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { badOptions } from "./bad-options.js";
import { type HitTesting, hitTesting } from "./hit-testing.js";
import { Owners } from "./owners.js";
import { ABSENT, noNpc, type Runtime } from "./runtime.js";

export interface Blow<Client> {
  /** Who dealt it, and is fought for it: a player, or an NPC by its id. Without one there is no fight. */
  by?: Client | string;
  /**
   * The player who gets the credit, the loot and the blame for an NPC's blow, or with no `by` for a trap. They may be far
   * away, dead or gone. It is whomever that NPC follows, unless given.
   */
  owner?: Client;
  /** With a type, such as `fire`, the NPC's resistances and weaknesses count. */
  damageType?: string;
  weapon?: string;
}

/** The game's side of a fight. */
export interface Fighting<Client> extends HitTesting {
  /** Takes exactly `points` from an NPC's health. Whether the blow could reach it is for the game to say. */
  hurt(id: string, points: number, blow?: Blow<Client>): Outcome;
  kill(id: string, blow?: Blow<Client>): Outcome;
  heal(id: string, points: number): Outcome;
}

const BLOW_KEYS = ["by", "owner", "damageType", "weapon"] satisfies (keyof Blow<never>)[];
const NO_BLOW = refuse("bad-arguments", "Whoever strikes is given as { by: client }.");

/** No player's id has a #. */
const isNpcId = (by: unknown): by is string => typeof by === "string" && by.includes("#");
const evading = ({ name }: Creature) => refuse("evading", `${name} cannot be fought just now.`);

/** Has the zone's own blows go by where the game has its players, and by its `isHit`. */
function consultGame<Client>({ zone, host, sessions, units, options, errors }: Runtime<Client>): void {
  zone.weaponReach.locate = ({ id }) => {
    const session = sessions.get(id);
    const spot = session && sessions.spotOf(session);
    if (!spot) return undefined;
    const { x, y } = units.toTiles(host.positionOf(session.client)!);
    // One who cuts into a wall counts as on the tile beside it, or no NPC could get near enough.
    const onTile = (value: number, middle: number) => Math.max(middle - 0.5, Math.min(middle + 0.5, value));
    return { x: onTile(x, spot.x), y: onTile(y, spot.y) };
  };
  if (!options.isHit) return;
  zone.rounds.judge = (npc, { id }) => {
    const session = sessions.get(id);
    if (!session) return undefined;
    return errors.attempt("isHit", () => {
      const isHit = options.isHit!({ client: session.client, npc: units.describe(npc) });
      if (typeof isHit !== "boolean") throw new Error(`it gave ${isHit}, and not true or false.`);
      return isHit;
    });
  };
}

export function fighting<Client>(runtime: Runtime<Client>): Fighting<Client> {
  const { host, options } = runtime;
  const { fights, damage, stats, kernel, population, leashes } = runtime.zone;
  const owners = new Owners(runtime);
  consultGame(runtime);

  function mistakeIn(blow: Blow<Client> | undefined): Refusal | undefined {
    if (host.isClient(blow) || typeof blow === "string") return NO_BLOW;
    const { by, owner, damageType, weapon } = blow ?? {};
    const isByPlayer = by != null && !isNpcId(by);
    if ((isByPlayer && !host.isClient(by)) || (owner != null && !host.isClient(owner))) return host.notClient;
    if (isByPlayer && owner != null)
      return refuse("bad-arguments", 'Only a pet or a trap has an "owner", and "by" is a player.');
    if ([damageType, weapon].some((text) => text !== undefined && typeof text !== "string"))
      return refuse("bad-arguments", '"damageType" and "weapon" are text.');
    return badOptions(blow, BLOW_KEYS);
  }

  function attackerOf(npc: Creature, by: Client | string): Creature | Refusal {
    const attacker = isNpcId(by) ? (population.npcs.get(by) ?? noNpc(by)) : (runtime.playerOf(by as Client) ?? ABSENT);
    if ("ok" in attacker) return attacker;
    if (attacker === npc) return refuse("wrong-target", `${npc.name} cannot attack itself.`);
    if (attacker.dead) return refuse("ghost", "You cannot do that as a ghost.");
    return attacker.retreating ? refuse("evading", `${attacker.name} has given up the fight.`) : attacker;
  }

  /** `damageTo` is out of 100. */
  function strike(id: string, blow: Blow<Client> | undefined, damageTo: (npc: Creature) => number): Outcome {
    const mistake = mistakeIn(blow);
    if (mistake) return mistake;
    const { by, owner: client, damageType = "bludgeoning", weapon = "blow" } = blow ?? {};
    return runtime.changeNpc("a blow", id, (npc) => {
      const attacker = by == null ? npc : attackerOf(npc, by);
      if ("ok" in attacker) return attacker;
      const leader = isNpcId(by) ? damage.playerBehind(attacker) : undefined;
      const owner = client == null ? leader : owners.find(client);
      if (!npc.isVulnerable) return evading(npc);
      if (attacker !== npc) fights.clash(attacker, npc);
      if (attacker !== npc && options.health) leashes.noteFire(npc);
      damage.inflictExactly(attacker, npc, { damage: damageTo(npc), damageType, weapon }, owner);
      return DONE;
    });
  }

  return {
    ...hitTesting(runtime),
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
