import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Quest } from "./quest.js";

/** Items go into the bag even if that overloads it, where nobody else can pick them up. */
export function giveReward(player: Creature, { id, reward }: Quest, zone: Needs<"quests">): void {
  const { inventories, advancement, standings } = zone;
  for (const { item, count } of reward.items)
    for (let given = 0; given < count; given++) inventories.grant(player, inventories.make(item, player.level));
  inventories.grantCoins(player, reward.coins ?? {});
  advancement.award(player, reward.experience);
  for (const [faction, amount] of Object.entries(reward.opinion))
    standings.change(player, standings.factions.get(faction)!, amount);
  if (reward.actions) player.sheet.story.owed.add(id);
}

/** Runs the actions of rewards. A ghost, or a player who has just left, can own no script and is owed them still. */
export function performOwed(
  player: Creature,
  content: { readonly quests: ReadonlyMap<string, Quest> },
  { kernel, scripts }: Needs<"quests">,
): void {
  const { owed } = player.sheet.story;
  // A quest may end in the middle of a blow, which no script may change things under.
  kernel.scheduler.after(0, () => {
    for (const id of owed) {
      const quest = content.quests.get(id);
      if (!quest || !player.present || player.dead) continue;
      const refusal = scripts.check([quest.reward], player, player);
      if (refusal) {
        kernel.events.emit("told", player, {
          text: `Part of the reward for ${quest.name} must wait. ${refusal.message}`,
        });
        continue;
      }
      owed.delete(id);
      scripts.perform(quest.reward.actions, player, player);
    }
  });
}
