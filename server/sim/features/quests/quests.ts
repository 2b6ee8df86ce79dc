import { isBelow, NEUTRAL, textFor } from "../../core/creatures/bands.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Progress } from "../../core/creatures/sheet.js";
import { DONE, type Outcome, type Refusal } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { Signal } from "../../core/signal.js";
import type { Area } from "../../core/space/area.js";
import { type GoodsChange, MONEY, worthOf } from "../items/bag.js";
import type { Item } from "../items/item.js";
import type { Quest, QuestStep } from "./quest.js";
import { progressAfterEdit } from "./quest-edits.js";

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
    for (const id of [...owed]) {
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
      const outcome = scripts.perform(quest.reward.actions, player, player);
      if (!outcome.ok && outcome.reason === "bag-full") owed.add(id);
    }
  });
}

/** Where a player is in one quest. */
export interface Task {
  player: Creature;
  quest: Quest;
  step: QuestStep;
  progress: Progress;
}

/** Players' quests: who is offered which, and what advances them. */
export class Quests {
  readonly changed = new Signal<Creature>();

  constructor(private readonly zone: Needs<"quests">) {
    const { population, damage, space } = zone;
    damage.died.on(({ victim, hurtBy }) => {
      for (const player of population.playersAmong(hurtBy))
        for (const task of this.tasksWith(player, victim.kind)) if (task.step.kind === "kill") this.credit(task, 1);
    });
    space.moved.on((player) => {
      if (player.isPlayer && zone.content.quests.size > 0)
        for (const task of this.tasksOf(player)) this.checkArrival(task);
    });
    population.arrived.on((player) => {
      if (!player.isPlayer) return;
      this.followEdits(player);
      if (player.sheet.story.owed.size > 0) performOwed(player, zone.content, zone);
    });
  }

  /** Call when the quests' files may have changed since the player was last here. */
  followEdits(player: Creature): void {
    for (const [id, progress] of [...player.sheet.story.underway]) {
      const quest = this.all.get(id);
      if (quest) this.resume(player, quest, progress);
    }
  }

  get all(): ReadonlyMap<string, Quest> {
    return this.zone.content.quests;
  }

  /** A quest whose file has gone keeps its progress. */
  tasksOf(player: Creature): Task[] {
    const tasks: Task[] = [];
    for (const [id, progress] of player.sheet.story.underway) {
      const quest = this.all.get(id);
      if (quest) tasks.push({ player, quest, step: quest.steps[progress.step] ?? quest.steps.at(-1)!, progress });
    }
    return tasks;
  }

  taskIn(player: Creature, id: string): Task | undefined {
    return this.tasksOf(player).find(({ quest }) => quest.id === id);
  }

  tasksWith(player: Creature, npcKind: string): Task[] {
    return this.tasksOf(player).filter(({ step }) => step.npcs.has(npcKind));
  }

  /** Gives the NPC one of `items` if a task calls for that, and gives nothing if none does. */
  handIn(player: Creature, npc: Creature, items: readonly Item[]): Outcome | undefined {
    const { inventories, kernel, scripts } = this.zone;
    for (const task of player.isPlayer && !npc.isPlayer ? this.tasksWith(player, npc.kind) : []) {
      const item = this.suppliesFor(task).find((item) => items.includes(item));
      if (!item) continue;
      const { step, progress } = task;
      const refusal = this.requestGoods(task, [item], progress.count + 1 >= step.count);
      if (refusal) return refusal;
      inventories.give(player, npc, item, true);
      inventories.remove(npc, item);
      if (step.say && progress.count + 1 >= step.count) {
        const text = scripts.fill(textFor(step.say, npc.bandTowards(player) ?? NEUTRAL), npc, player);
        kernel.events.emit("said", npc, { text, to: player.id });
      }
      this.credit(task, 1);
      return DONE;
    }
    return undefined;
  }

  /** Asks a game's own inventory for what is handed in, and for the reward if that ends the quest. */
  requestGoods({ player, quest, progress }: Task, goods: readonly Item[], endsStep: boolean): Refusal | undefined {
    const { inventories, rules } = this.zone;
    const { items, coins = {} } = quest.reward;
    const isLast = endsStep && quest.steps.every((_, step) => step <= progress.step || progress.done?.includes(step));
    const changes = goods.map(({ kind }): GoodsChange => [kind, -1]);
    if (isLast) changes.push([MONEY, worthOf(coins, rules.coinValues)]);
    if (isLast) for (const { item, count } of items) changes.push([item, count]);
    return inventories.bagOf(player).request(...changes);
  }

  isOffered(player: Creature, quest: Quest): boolean {
    const { finished } = player.sheet.story;
    if (quest.giver === undefined || !this.isNewTo(player, quest)) return false;
    const faction = this.zone.standings.factions.get(this.zone.content.npcs.get(quest.giver)?.faction ?? "");
    if (faction && isBelow(player.bandWith(faction)!, quest.band)) return false;
    return quest.after.every((id) => finished.has(id)) && this.zone.scripts.allows(quest.test, player, player);
  }

  /** Does nothing if the player has it, or has done it. */
  start(player: Creature, quest: Quest): void {
    if (!this.isNewTo(player, quest)) return;
    this.zone.kernel.events.emit("accepted", player, { quest: quest.id, name: quest.name });
    const { abandoned } = player.sheet.story;
    const earlier = abandoned.get(quest.id);
    abandoned.delete(quest.id);
    if (earlier) this.resume(player, quest, earlier);
    else this.assign(player, quest, { step: 0, count: 0, steps: quest.stepKeys });
  }

  /** Its progress is kept, so that taking it again neither loses what was handed in nor pays any step twice. */
  abandon(task: Task): void {
    const { player, quest, progress } = task;
    player.sheet.story.abandoned.set(quest.id, progress);
    this.close(task);
    this.zone.kernel.events.emit("abandoned", player, { quest: quest.id, name: quest.name });
    this.changed.emit(player);
  }

  /** The items that the player carries for a task, in the order in which they are taken. */
  goodsFor(task: Task): Item[] {
    return this.suppliesFor(task).slice(0, Math.max(0, task.step.count - task.progress.count));
  }

  /** How much of it is done, or only needs handing over. */
  countOf(task: Task): number {
    return task.progress.count + this.goodsFor(task).length;
  }

  isCurrent({ player, quest, progress }: Task): boolean {
    return player.sheet.story.underway.get(quest.id) === progress;
  }

  /** Counts towards a step, and with no `count` ends it. A task that is over earns nothing, so no reward comes twice. */
  credit(task: Task, count = task.step.count): void {
    const { player, quest, step, progress } = task;
    if (!this.isCurrent(task)) return;
    progress.count += count;
    if (progress.count < step.count) {
      this.report(task);
      return;
    }
    let next = progress.step + 1;
    while (progress.done?.includes(next)) next++;
    this.close(task);
    this.assign(player, quest, { ...progress, step: next, count: 0 });
  }

  placeOf({ places }: QuestStep): Area | undefined {
    return this.zone.places.get(places?.get(this.zone.kernel.zoneId) ?? "");
  }

  private suppliesFor({ player, quest, step: { item, kind } }: Task): Item[] {
    if (item === undefined) return [];
    return this.zone.inventories.bagOf(player).sparesFirst(item, kind === "deliver" ? quest.id : undefined);
  }

  isNewTo({ isPlayer, sheet: { story } }: Creature, { id }: Quest): boolean {
    return isPlayer && !story.underway.has(id) && !story.finished.has(id);
  }

  /** Takes up saved progress in the quest as its file has it now. */
  private resume(player: Creature, quest: Quest, saved: Progress): void {
    const isSame = saved.steps?.join("\n") === quest.stepKeys.join("\n");
    const progress = isSame ? saved : progressAfterEdit(saved, quest.stepKeys);
    const isNews = !player.sheet.story.underway.has(quest.id) || (!isSame && saved.steps !== undefined);
    this.assign(player, quest, progress, isNews);
  }

  /** Past the last step, the quest is complete. */
  private assign(player: Creature, quest: Quest, progress: Progress, isNews = true): void {
    const { underway, finished } = player.sheet.story;
    const step = quest.steps[progress.step];
    if (!step) {
      this.close({ player, quest });
      finished.add(quest.id);
      this.zone.kernel.events.emit("completed", player, { quest: quest.id, name: quest.name });
      this.changed.emit(player);
      giveReward(player, quest, this.zone);
      performOwed(player, this.zone.content, this.zone);
      return;
    }
    const task = { player, quest, step, progress };
    underway.set(quest.id, progress);
    if (isNews) this.report(task);
    // An edit may have lowered the count.
    if (progress.count >= step.count) this.credit(task, 0);
    else {
      // A game's own inventory does not keep parcels apart, so a missing one there may have been put away.
      if (isNews || !player.hosting) this.supplyParcels(task);
      this.checkArrival(task);
    }
  }

  /** The player has just those that their step still needs. */
  private supplyParcels({ player, quest, step: { kind, item: wanted, count }, progress }: Task): void {
    const { inventories } = this.zone;
    let missing = kind === "deliver" ? count - progress.count : 0;
    for (const item of inventories.carriedBy(player))
      if (item.parcelOf === quest.id && (item.kind !== wanted || missing-- <= 0)) inventories.remove(player, item);
    for (; missing > 0; missing--)
      inventories.grant(player, { ...inventories.make(wanted!, player.level), parcelOf: quest.id });
  }

  private close({ player, quest }: Pick<Task, "player" | "quest">): void {
    const { inventories } = this.zone;
    player.sheet.story.underway.delete(quest.id);
    for (const item of inventories.carriedBy(player)) if (item.parcelOf === quest.id) inventories.remove(player, item);
  }

  private checkArrival(task: Task): void {
    const { player, step } = task;
    if (step.kind !== "reach" || player.dead || !this.placeOf(step)?.has(player)) return;
    // The step that brought them here finishes first.
    this.zone.kernel.scheduler.after(0, () => player.present && this.credit(task));
  }

  private report({ player, quest: { id, name }, step: { task, count: needed }, progress }: Task): void {
    const fields = { quest: id, name, step: progress.step + 1, task, count: progress.count, needed };
    this.zone.kernel.events.emit("progressed", player, fields);
    this.changed.emit(player);
  }
}
