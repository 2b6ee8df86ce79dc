import type { Holdings } from "./holdings.js";

/** What may have been taken with no word of it reaching the player. */
export interface Stake {
  /** A key, or a kind. */
  item?: string;
  /** In copper. */
  price?: number;
  coin?: [kind: string, count: number];
  standing?: true;
  /** A dialog can run any script. */
  anything?: true;
}

/** What one player has been told that they have, and the only excuses for having less. */
export class Ledger {
  told?: Holdings;
  /** A client learns these from a shop. */
  coinValues = new Map<string, number>();
  readonly stakes = new Set<Stake>();
  /** Each as its quest's id and its words. */
  private readonly pastTasks = new Set<string>();

  /** `takenUnasked`: the kinds of item, or `coins`, that the world's scripts take without a command. */
  constructor(private readonly takenUnasked: readonly string[] = []) {}

  note(holdings: Holdings): void {
    for (const [id, { task }] of this.told?.quests ?? [])
      if (task !== holdings.quests.get(id)?.task) this.pastTasks.add(`${id} ${task}`);
    this.told = holdings;
  }

  /** Each thing that the player was told of, is not in `found`, and has no excuse. */
  missingFrom(found: Holdings): string[] {
    const { told } = this;
    if (!told) return [];
    const stakes = [...this.stakes];
    const isOpen = stakes.some(({ anything }) => anything);
    const isBehind = found.level < told.level || (found.level === told.level && found.experience < told.experience);
    return [
      ...(isBehind ? [`level ${told.level} with ${told.experience} experience`] : []),
      ...(isOpen ? [] : [...this.missingItems(told, found, stakes), ...this.missingCoins(told, found, stakes)]),
      ...this.missingQuests(told, found),
      ...missingStanding(told, found, isOpen || stakes.some(({ standing }) => standing)),
    ];
  }

  private missingItems(told: Holdings, found: Holdings, stakes: Stake[]): string[] {
    const excused = new Set([...stakes.map(({ item }) => item), ...this.takenUnasked]);
    return [...told.items]
      .filter(([key, kind]) => !found.items.has(key) && !excused.has(key) && !excused.has(kind))
      .map(([key, kind]) => `the ${kind} ${key}`);
  }

  private missingCoins(told: Holdings, found: Holdings, stakes: Stake[]): string[] {
    if (this.takenUnasked.includes("coins")) return [];
    const short = [...told.coins].map(([kind, count]): [string, number] => {
      const staked = sum(stakes, ({ coin }) => (coin?.[0] === kind ? coin[1] : 0));
      return [kind, count - staked - (found.coins.get(kind) ?? 0)];
    });
    const price = sum(stakes, ({ price = 0 }) => price);
    if (price === 0) return short.filter(([, count]) => count > 0).map(([kind, count]) => `${count} ${kind}`);
    if (this.coinValues.size === 0) return [];
    // A payment may break any coin for change, so only the worth can be compared.
    const change = [...found.coins].filter(([kind]) => !told.coins.has(kind));
    const worth = this.worthOf(short) - this.worthOf(change) - price;
    return worth > 0 ? [`coins worth ${worth}`] : [];
  }

  private missingQuests(told: Holdings, found: Holdings): string[] {
    // The count of a task includes what the player carries for it.
    const hasAllItems = [...told.items.keys()].every((key) => found.items.has(key));
    const behind = [...told.quests].filter(([id, was]) => {
      const now = found.quests.get(id);
      if (!now || was.isDone) return !now?.isDone;
      if (now.task === undefined) return false;
      return now.task === was.task ? hasAllItems && now.count! < was.count! : this.pastTasks.has(`${id} ${now.task}`);
    });
    return behind.map(([id]) => `progress in the quest ${id}`);
  }

  worthOf(coins: Iterable<[string, number]>): number {
    return sum([...coins], ([kind, count]) => count * (this.coinValues.get(kind) ?? 0));
  }
}

const sum = <T>(things: readonly T[], valueIn: (thing: T) => number) =>
  things.reduce((total, thing) => total + valueIn(thing), 0);

/** A blow or the reward of a quest can lower standing, and be saved just before a crash. */
function missingStanding(told: Holdings, found: Holdings, isAtStake: boolean): string[] {
  const mayFall = isAtStake || [...found.quests].some(([id, { isDone }]) => isDone && !told.quests.get(id)?.isDone);
  return [...told.standings]
    .filter(([id, opinion]) => !found.standings.has(id) || (!mayFall && found.standings.get(id)! < opinion))
    .map(([id, opinion]) => `a standing of ${opinion} with ${id}`);
}
