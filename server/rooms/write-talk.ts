import {
  DialogState,
  type JournalState,
  QuestState,
  type ShopState,
  StandingState,
  WareState,
  WarrantState,
} from "../protocol/state.js";
import type { Creature } from "../sim/body/creature.js";
import type { Conversation } from "../sim/talk/conversations.js";
import type { Zone } from "../sim/zone.js";
import { dropOthers, entryOf, itemFields, writeMap } from "./write-state.js";

export function dialogState({ npc, text, choices, turn }: Conversation): DialogState {
  const state = new DialogState({ npc: npc.id, portrait: npc.traits.portrait, text, turn });
  state.choices.push(...choices.map(({ say }) => say));
  return state;
}

export function writeChat(state: DialogState, { npc, player }: Conversation, { chats, questions }: Zone): void {
  state.listens = chats.concerns(npc) || undefined;
  state.thinking = (state.listens && questions.isAwaitedBy(player)) || undefined;
}

export function writeShop(state: ShopState, conversation: Conversation, { shops, inventories }: Zone): void {
  const listings = shops.listings(conversation);
  dropOthers(state.wares, new Set(listings.map(({ key }) => key)));
  for (const listing of listings) {
    const stock = { count: listing.count, limited: listing.count !== undefined || undefined };
    Object.assign(entryOf(state.wares, listing.key, WareState), itemFields(listing), stock);
  }
  const offers = [...inventories.carriedBy(conversation.player)].map(
    (item) => [item.key, shops.offerFor(conversation, item)] as const,
  );
  writeMap(state.offers, new Map(offers.filter(([, price]) => price > 0)));
  writeMap(state.coinValues, new Map(Object.entries(shops.coinValues)));
}

export function writeWarrants(state: JournalState, player: Creature, { fines, charges }: Zone): void {
  const warrants = new Map(fines.warrantsFor(player).map((warrant) => [warrant.side || ":law", warrant]));
  dropOthers(state.warrants, warrants);
  for (const [key, { name, crimes, remedy, fine }] of warrants) {
    const payable = fine !== undefined || undefined;
    Object.assign(entryOf(state.warrants, key, WarrantState), { name, crimes, remedy, payable, fine });
  }
  const accusers = charges.accusersOf(player).filter((npc) => !npc.isHidden && !npc.isAllyOf(player));
  writeMap(state.stances, new Map(accusers.map((npc) => [npc.id, npc.wouldAttack(player) ? "foe" : "guard"])));
}

export function writeJournal(state: JournalState, player: Creature, zone: Zone): void {
  const { standings, quests, sides } = zone;
  writeWarrants(state, player, zone);
  const known = standings.of(player);
  dropOthers(state.standings, new Set(known.map(({ faction }) => faction.id)));
  for (const { faction, opinion, band } of known)
    Object.assign(entryOf(state.standings, faction.id, StandingState), { name: faction.name, opinion, band });
  writeMap(state.attitudes, new Map(sides.present.map((faction) => [faction.id, player.bandWith(faction)!])));

  const tasks = new Map(quests.tasksOf(player).map((task) => [task.quest.id, task]));
  const listed = [...tasks.keys(), ...player.sheet.story.finished].filter((id) => quests.all.has(id));
  dropOthers(state.quests, new Set(listed));
  for (const id of listed) {
    const [{ name, description, reward }, task] = [quests.all.get(id)!, tasks.get(id)];
    const progress = { task: task?.step.task, count: task && quests.countOf(task), needed: task?.step.count };
    Object.assign(
      entryOf(state.quests, id, QuestState),
      { name, description, reward: reward.summary || undefined },
      progress,
    );
  }
}

export const writeMarkers = (state: JournalState, player: Creature, { questTopic }: Zone) =>
  writeMap(state.markers, questTopic.markersFor(player));
