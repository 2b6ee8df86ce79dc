import type { Creature } from "../body/creature.js";
import type { Arena } from "../combat/arena.js";
import type { Inventories } from "../items/inventories.js";
import type { Director } from "./director.js";
import type { Quest } from "./quest.js";
import type { Standings } from "./standings.js";

export interface RewardScene extends Arena {
  readonly inventories: Inventories;
  readonly standings: Standings;
  readonly director: Director;
}

/** Items go into the bag even if that overloads it, where nobody else can pick them up. */
export function giveReward(player: Creature, { reward }: Quest, scene: RewardScene): void {
  const { inventories, advancement, standings, director, kernel } = scene;
  for (const { item, count } of reward.items)
    for (let given = 0; given < count; given++) inventories.grant(player, inventories.make(item, player.level));
  inventories.grantCoins(player, reward.coins ?? {});
  advancement.award(player, reward.experience);
  for (const [id, amount] of Object.entries(reward.opinion))
    standings.change(player, standings.factions.get(id)!, amount);
  // A quest may end in the middle of a blow, which no script may change things under.
  if (reward.actions) kernel.scheduler.after(0, () => director.perform(reward.actions, player, player));
}
