import type { Creature } from "../sim/core/creatures/creature.js";
import { type Bag, wealthOf } from "../sim/features/items/bag.js";
import type { Item } from "../sim/features/items/item.js";
import type { Zone } from "../sim/zone.js";
import type { ErrorLog } from "./error-log.js";
import type { Inventory } from "./options.js";
import type { Session, Sessions } from "./sessions.js";

/** What a game's inventory calls money. */
const MONEY = "coins";
/** No condition, quest or trade needs more of one kind at once, so a stack of arrows need not be copied whole. */
const MAX_PER_KIND = 100;

type Counts = Map<string, number>;

/** What is worn, or is being delivered, is the last of its kind to go. */
const rankOf = (bag: Bag, item: Item) => Number(bag.isEquipped(item)) + Number(item.parcelOf !== undefined);

/**
 * Lets the whole simulation work on a game's own inventories. A player's bag is filled from the game when it is first
 * opened, and the game is told the difference before any of its code runs again. So the two never disagree.
 */
export class InventorySync<Client> {
  /** The bags that are filled, with what each held at that moment. */
  private readonly loaded = new Map<Session<Client>, Counts>();

  constructor(
    private readonly zone: Zone,
    private readonly inventory: Inventory<Client>,
    private readonly sessions: Sessions<Client>,
    private readonly errors: ErrorLog,
  ) {
    zone.inventories.opening.on((player) => {
      const session = sessions.get(player.id);
      if (session && !this.loaded.has(session)) this.load(session, player);
    });
  }

  flush(): void {
    if (this.loaded.size === 0) return;
    const changes = [...this.loaded].flatMap(([{ client, character }, before]) => {
      const after = this.count(character!.bag);
      const kinds = [...new Set([...before.keys(), ...after.keys()])];
      return kinds.map((kind) => ({ client, kind, count: (after.get(kind) ?? 0) - (before.get(kind) ?? 0) }));
    });
    this.loaded.clear();
    // Losses come first, to make room.
    for (const { client, kind, count } of changes.sort((a, b) => Math.sign(a.count) - Math.sign(b.count)))
      if (count !== 0) this.errors.attempt("inventory.change", () => this.inventory.change(client, kind, count));
  }

  private load(session: Session<Client>, player: Creature): void {
    const { bag } = session.character!;
    bag.isBottomless = true;
    // The game may have forgotten a player who is leaving. If `contents` throws, the player has nothing to spend.
    if (this.sessions.spotOf(session))
      this.fill(bag, this.errors.attempt("inventory.contents", () => this.ask(session)) ?? new Map(), player.level);
    this.loaded.set(session, this.count(bag));
  }

  private ask({ client }: Session<Client>): Counts {
    const contents = this.inventory.contents(client) ?? {};
    const entries = Symbol.iterator in contents ? (contents as Iterable<[string, number]>) : Object.entries(contents);
    const owned: Counts = new Map();
    for (const [kind, count] of entries) {
      if (kind !== MONEY && !this.zone.inventories.definitions.has(kind)) continue;
      if (!Number.isFinite(count)) throw new Error(`it gave ${count} as the count of "${kind}".`);
      owned.set(kind, (owned.get(kind) ?? 0) + Math.max(0, Math.floor(count)));
    }
    return owned;
  }

  /** Items that are there already stay, with what their scripts remember. */
  private fill(bag: Bag, owned: Counts, level: number): void {
    const { inventories, rules } = this.zone;
    bag.coins.clear();
    bag.addCoins("copper", Math.floor((owned.get(MONEY) ?? 0) / rules.coinValues.copper));
    owned.delete(MONEY);
    const lacking = new Map([...owned].map(([kind, count]) => [kind, Math.min(count, MAX_PER_KIND)]));
    for (const item of [...bag.items].sort((a, b) => rankOf(bag, b) - rankOf(bag, a))) {
      const count = lacking.get(item.kind) ?? 0;
      if (count > 0) lacking.set(item.kind, count - 1);
      else bag.discard(item);
    }
    for (const [kind, count] of lacking)
      for (let made = 0; made < count; made++) bag.items.add(inventories.make(kind, level));
  }

  private count(bag: Bag): Counts {
    const counts = new Map([[MONEY, wealthOf(bag, this.zone.rules.coinValues)]]);
    for (const { kind } of bag.items) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return counts;
  }
}
