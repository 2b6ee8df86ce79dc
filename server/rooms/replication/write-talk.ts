import {
  DialogState,
  type JournalState,
  QuestState,
  type ShopState,
  StandingState,
  WareState,
  WarrantState,
} from "../../protocol/state.js";
import { type Band, isBelow } from "../../sim/core/creatures/bands.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import type { Faction } from "../../sim/core/creatures/faction.js";
import type { Conversation } from "../../sim/features/dialog/conversations.js";
import type { Quest } from "../../sim/features/quests/quest.js";
import type { Zone } from "../../sim/zone.js";
import { dropOthers, entryOf, itemFields, writeMap } from "./write-state.js";

export function dialogState({ npc, text, choices, turn }: Conversation): DialogState {
  const state = new DialogState({ npc: npc.id, portrait: npc.traits.portrait, text, turn });
  state.choices.push(...choices.map(({ say }) => say));
  return state;
}

export function writeChat(state: DialogState, { npc, player }: Conversation, { chats, questions }: Zone): void {
  state.listens = chats?.concerns(npc) || undefined;
  state.thinking = (state.listens && questions?.isAwaitedBy(player)) || undefined;
}

export function writeShop(state: ShopState, conversation: Conversation, { shops, inventories, rules }: Zone): void {
  if (!shops) return;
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
  writeMap(state.coinValues, new Map(Object.entries(rules.coinValues)));
}

export function writeWarrants(state: JournalState, player: Creature, { fines, charges }: Zone): void {
  if (!fines || !charges) return;
  const warrants = new Map(fines.warrantsFor(player).map((warrant) => [warrant.side || ":law", warrant]));
  dropOthers(state.warrants, warrants);
  for (const [key, { name, crimes, remedy, fine }] of warrants) {
    const payable = fine !== undefined || undefined;
    Object.assign(entryOf(state.warrants, key, WarrantState), { name, crimes, remedy, payable, fine });
  }
  const accusers = charges.accusersOf(player).filter((npc) => !npc.isHidden && !npc.isAllyOf(player));
  writeMap(state.stances, new Map(accusers.map((npc) => [npc.id, npc.wouldAttack(player) ? "foe" : "guard"])));
}

/** Advice on winning a faction back. It lists only what works in this world, and hostile NPCs take no gifts. */
function wayBackTo(faction: Faction, band: Band, { standings, quests }: Zone): string {
  const others = [...standings.factions.values()].filter((other) => other !== faction);
  const effectOfHelping = (other: Faction) => standings.spread(other, 1).find(([each]) => each === faction)?.[1] ?? 0;
  const friends = others.filter((other) => effectOfHelping(other) > 0);
  const enemies = others.filter((other) => effectOfHelping(other) < 0);
  const names = (factions: Faction[]) => factions.map(({ name }) => name).join(" or ");
  const ways = [
    band === "unfriendly" && faction.traits.gift > 0 && "give its people coins or goods",
    [...quests.all.values()].some(({ reward }) => (reward.opinion[faction.id] ?? 0) > 0) && "do quests that help it",
    friends.length > 0 && `help ${names(friends)}`,
    enemies.length > 0 && `take its side against ${names(enemies)}`,
  ].filter(Boolean);
  return ways.length > 0
    ? `To win ${faction.name} over, ${ways.join(", or ")}.`
    : `No gift or quest moves ${faction.name}.`;
}

/** A cache, keyed by one load's quests. The quests of one series share a set. */
const seriesByLoad = new WeakMap<object, Map<string, Set<string>>>();

function seriesOf(quests: ReadonlyMap<string, Quest>): Map<string, Set<string>> {
  const known = seriesByLoad.get(quests);
  if (known) return known;
  const series = new Map([...quests.keys()].map((id) => [id, new Set([id])]));
  for (const { id, after } of quests.values())
    for (const earlier of after) {
      const [small, large] = [series.get(id)!, series.get(earlier)!].sort((one, other) => one.size - other.size);
      for (const member of small === large ? [] : small!) series.set(member, large!.add(member));
    }
  seriesByLoad.set(quests, series);
  return series;
}

export function writeJournal(state: JournalState, player: Creature, zone: Zone): void {
  const { standings, quests, perception } = zone;
  writeWarrants(state, player, zone);
  const known = standings.of(player);
  dropOthers(state.standings, new Set(known.map(({ faction }) => faction.id)));
  for (const { faction, opinion, band } of known) {
    const remedy = isBelow(band, "distrustful") ? wayBackTo(faction, band, zone) : undefined;
    Object.assign(entryOf(state.standings, faction.id, StandingState), { name: faction.name, opinion, band, remedy });
  }
  writeMap(state.attitudes, new Map(perception.factions.map((faction) => [faction.id, player.bandWith(faction)!])));

  const tasks = new Map(quests.tasksOf(player).map((task) => [task.quest.id, task]));
  const listed = [...tasks.keys(), ...player.sheet.story.finished].filter((id) => quests.all.has(id));
  dropOthers(state.quests, new Set(listed));
  for (const id of listed) {
    const [{ name, description, reward }, task] = [quests.all.get(id)!, tasks.get(id)];
    const { size } = seriesOf(quests.all).get(id)!;
    const progress = { task: task?.step.task, count: task && quests.countOf(task), needed: task?.step.count };
    Object.assign(
      entryOf(state.quests, id, QuestState),
      { name, description, reward: reward.summary || undefined, series: size > 1 ? size : undefined },
      progress,
    );
  }
}

export const writeMarkers = (state: JournalState, player: Creature, { questTopic }: Zone) =>
  writeMap(state.markers, questTopic.markersFor(player));
