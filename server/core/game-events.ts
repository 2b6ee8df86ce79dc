import type { Creature } from "../sim/core/creatures/creature.js";
import type { Conversation } from "../sim/features/dialog/conversations.js";
import { wealthOf } from "../sim/features/items/bag.js";
import type { Body } from "../sim/features/items/bodies.js";
import type { Runtime } from "./runtime.js";
import type { Session } from "./sessions.js";
import type { Dialog, GameEvents, Goods } from "./types.js";

export type Emit<Client> = <Type extends keyof GameEvents<Client>>(
  type: Type,
  who: string,
  event: GameEvents<Client>[Type],
) => void;

const dialogOf = ({ npc, text, choices, turn }: Conversation): Dialog => ({
  ...{ npc: npc.id, name: npc.name, text, turn },
  choices: choices.map(({ say }) => say),
});

/** Turns what happens in a zone into the events that a game acts on, and sends loot where the game wants it. */
export function raiseGameEvents<Client>(
  { zone, sessions, units, options, host }: Runtime<Client>,
  emit: Emit<Client>,
): void {
  const { kernel, population, conversations, damage, bodies, inventories } = zone;
  const clientOf = (creature: Creature | undefined) => creature && sessions.get(creature.id)?.client;
  /** Nothing if the game has just dropped its player, and so would not find them. */
  const activeClientOf = (id: string) => {
    const session = sessions.get(id);
    return session && sessions.spotOf(session) ? session.client : undefined;
  };

  const toldTurns = new WeakMap<Creature, number | undefined>();
  /** A client that has dropped hears nothing, and would come back with its dialog still on the screen. */
  const missedClosing = new WeakSet<Session<Client>>();
  population.arrived.on(({ id }) => {
    const session = sessions.get(id);
    if (session && missedClosing.delete(session)) emit("dialog", id, { client: session.client, dialog: null });
  });
  conversations.changed.on((player) => {
    const [conversation, client] = [conversations.of(player), clientOf(player)];
    // A dialog that has yet to say its first line is at turn 0.
    if (!client || conversation?.turn === 0 || toldTurns.get(player) === conversation?.turn) return;
    toldTurns.set(player, conversation?.turn);
    if (!host.isConnected(client)) missedClosing.add(sessions.get(player.id)!);
    emit("dialog", player.id, { client, dialog: conversation ? dialogOf(conversation) : null });
  });

  kernel.events.on("windup", ({ who, target, seconds }) => {
    const npc = units.describe(population.npcs.get(who)!);
    emit("windup", who, { client: activeClientOf(target), npc, target, seconds });
  });
  kernel.events.on("hit", ({ who, target, damage, damageType, weapon, ability }) => {
    const [npc, client] = [population.npcs.get(who), activeClientOf(target)];
    if (!npc || !client) return;
    emit("attack", who, { client, npc: units.describe(npc), damage, damageType, weapon, ...(ability && { ability }) });
  });
  // After those listeners, so that a blow that kills does so before the next is struck.
  for (const type of options.health ? (["hit", "healed"] as const) : []) {
    kernel.events.on(type, ({ target }) => {
      const session = sessions.get(target);
      if (session) kernel.scheduler.after(0, () => sessions.spotOf(session) && sessions.syncHealth(session));
    });
  }

  population.moveAsked.on(({ player, zone: destination, ...tile }) => {
    const client = activeClientOf(player.id);
    if (!client) return;
    if (destination === zone.id) emit("move", player.id, { client, ...units.fromTiles(tile) });
    else emit("travel", player.id, { client, zone: destination, ...units.fromTiles(tile) });
  });

  const goodsOf = ({ goods }: Body): Goods => ({
    items: [...goods.items].map(({ kind, definition, value }) => ({ item: kind, name: definition.name, value })),
    coins: wealthOf(goods, zone.rules.coinValues),
  });
  const { loot = options.inventory ? "killer" : "body" } = options;
  damage.died.on(({ victim, owner, hurtBy }) => {
    if (victim.isPlayer) return;
    const [npc, body] = [{ ...units.describe(victim), health: 0 }, bodies.of(victim)];
    const killer = owner && population.playerWith(owner.identity);
    emit("death", victim.id, { client: clientOf(killer), npc });
    if (!body || body.goods.isEmpty) return;
    const taker = [killer, ...population.playersAmong(hurtBy)].find((player) => player && activeClientOf(player.id));
    const event = { client: clientOf(taker), npc, ...goodsOf(body) };
    if (loot === "game") bodies.empty(body);
    else if (loot === "killer" && taker) bodies.take(taker, inventories.bagOf(taker), zone.stats.capacity(taker), body);
    emit("loot", victim.id, event);
  });
}
