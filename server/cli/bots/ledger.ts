import type { Game } from "../../protocol/connect.js";
import type { Outcome, ZoneEvent } from "../../protocol/messages.js";
import type { CharacterRecord } from "../../sim/features/players/records.js";
import type { Stats } from "./stats.js";

/** All that a player must still have after a crash. */
interface Holdings {
  /** The kind of each item, by key. */
  items: Map<string, string>;
  coins: Map<string, number>;
  level: number;
  experience: number;
  standings: Map<string, number>;
  /** A save does not have the words of a task, nor the count that a player is shown. */
  quests: Map<string, { isDone: boolean; task?: string; count?: number }>;
}

/** Returns nothing while the player is between zones. */
function holdingsShown({ me, bag, sheet, journal }: Game): Holdings | undefined {
  if (!me || !bag || !sheet || !journal) return undefined;
  return {
    items: new Map([...bag.items].map(([key, { item }]) => [key, item])),
    coins: new Map(bag.coins),
    level: me.level,
    experience: sheet.experience,
    standings: new Map([...journal.standings].map(([faction, { opinion }]) => [faction, opinion])),
    quests: new Map([...journal.quests].map(([id, { task, count }]) => [id, { isDone: !task, task, count }])),
  };
}

export function holdingsSaved({ bag, level = 0, experience, opinions, underway, finished }: CharacterRecord): Holdings {
  return {
    items: new Map(bag.items.map(({ key, kind }) => [key, kind])),
    coins: new Map(bag.coins),
    level,
    experience,
    standings: new Map(opinions),
    quests: new Map([...underway.map(([id]) => id), ...finished].map((id) => [id, { isDone: finished.includes(id) }])),
  };
}

/** What a command may have cost the player, even if they were never told. */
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

/** What a player was told that they have, and the stakes that can explain having less. */
export class Ledger {
  told?: Holdings;
  /** A client learns these from a shop. */
  coinValues = new Map<string, number>();
  readonly stakes = new Set<Stake>();
  /** Each is a quest's id and the task's text. */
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

const COMBAT: Stake = { standing: true };

/** Keeps one bot's ledger up to date, and checks it whenever the server has read the character afresh. */
export class Bookkeeper {
  readonly ledger: Ledger;
  /** When the latest command that has been answered was sent. The ledger is no older than that. */
  currentAt = 0;
  private game!: Game;
  private inFlight?: Stake;
  private checkedRoom?: string;
  /** True from a disconnection or a door until the next check. The client's state is stale meanwhile. */
  private isDue = true;

  constructor(
    private readonly stats: Stats,
    takenUnasked?: readonly string[],
  ) {
    this.ledger = new Ledger(takenUnasked);
  }

  follow(game: Game): void {
    this.game = game;
    game.on("event", (event) => this.hear(event));
    game.on("room", () => this.checkShown());
    game.on("status", (status) => {
      if (status === "connected") return this.checkShown();
      this.update();
      this.isDue = true;
    });
    this.checkShown();
  }

  /** Resolves to nothing if the command got no answer. Its stake then stays until the next check. */
  async command(line: string, stake: Stake): Promise<Outcome | undefined> {
    const sentAt = performance.now();
    this.ledger.stakes.add(stake);
    this.inFlight = stake;
    const outcome = await this.game.command(line).catch(() => undefined);
    this.inFlight = undefined;
    if (outcome && this.update()) {
      this.ledger.stakes.delete(stake);
      this.currentAt = sentAt;
    }
    return outcome;
  }

  check(found: Holdings, where: string): void {
    const { ledger, stats } = this;
    if (!ledger.told) return;
    stats.checks++;
    if ([...ledger.stakes].some(({ anything }) => anything)) stats.partialChecks++;
    stats.addFaults(ledger.missingFrom(found).map((thing) => `loss: ${this.game.id} ${where} lacks ${thing}`));
  }

  private checkShown(): void {
    const shown = holdingsShown(this.game);
    if (!shown || (!this.isDue && this.checkedRoom === this.game.room.roomId)) return;
    this.check(shown, `in ${this.game.room.state.zone}`);
    this.checkedRoom = this.game.room.roomId;
    this.ledger.stakes.clear();
    if (this.inFlight) this.ledger.stakes.add(this.inFlight);
    this.isDue = false;
    this.update();
  }

  /** Copies the client's state into the ledger. Returns `false` if that state is stale. */
  private update(): boolean {
    const { game, ledger } = this;
    const shown = this.isDue ? undefined : holdingsShown(game);
    if (!shown) return false;
    ledger.note(shown);
    if (game.me!.target || game.me!.status === "fighting") ledger.stakes.add(COMBAT);
    else ledger.stakes.delete(COMBAT);
    if (game.shop) ledger.coinValues = new Map(game.shop.coinValues);
    return true;
  }

  private hear(event: ZoneEvent): void {
    const isOwn = event.who === this.game.id;
    if (isOwn) this.stats.count("deeds", event.type);
    if (!(isOwn || ("target" in event && event.target === this.game.id)) || this.update() || !isOwn) return;
    // The event for a toll at a door arrives after the bag has left the state.
    if (event.type === "lost") this.ledger.stakes.add({ item: event.item });
    if (event.type === "paid") this.ledger.stakes.add({ price: event.price });
    if (event.type === "judged") this.ledger.stakes.add(COMBAT);
  }
}
