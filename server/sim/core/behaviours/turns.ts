import type { Creature } from "../creatures/creature.js";
import type { MoveOrder } from "./activity.js";
import type { Mind } from "./mind.js";

/** One of the scripts, or the order of a game, that want to walk an NPC. The first in its queue has it. */
export interface Turn {
  readonly script: object;
  order: MoveOrder;
  arrivedAt?: number;
}

/** An NPC that has gone has no mind. */
export function leaveQueue(queues: Map<Creature, Turn[]>, npc: Creature, mind: Mind | undefined, turn: Turn): void {
  const queue = queues.get(npc) ?? [];
  if (queue.includes(turn)) queue.splice(queue.indexOf(turn), 1);
  if (queue.length === 0) queues.delete(npc);
  if (mind?.scriptOrder === turn.order) mind.setScriptOrder(queue[0]?.order);
}
