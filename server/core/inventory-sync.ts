import type { Creature } from "../sim/core/creatures/creature.js";
import { type Refusal, refuse } from "../sim/core/events.js";
import { Bag, type GoodsChange, MONEY, pay, receive } from "../sim/features/items/bag.js";
import type { Item } from "../sim/features/items/item.js";
import type { Zone } from "../sim/zone.js";
import type { ErrorLog } from "./error-log.js";
import type { Inventory } from "./options.js";
import type { Session, Sessions } from "./sessions.js";

type Counts = Map<string, number>;

/** What is worn, or is being delivered, is the last of its kind to go. */
const rankOf = (bag: Bag, item: Item) => Number(bag.isEquipped(item)) + Number(item.parcelOf !== undefined);

const refusedLate = (kind: string) =>
  `its promise gave false for "${kind}", too late to call anything off. To refuse, it must not be async.`;

/** To make room. */
const lossesFirst = (changes: GoodsChange[]) =>
  changes.filter(([, count]) => count !== 0).sort((a, b) => Math.sign(a[1]) - Math.sign(b[1]));

/**
 * Lets the whole simulation work on a game's own inventories. A player's bag is filled from the game when it is first
 * opened, and the game is asked before goods move. It is told any other difference before its code runs again.
 */
export class InventorySync<Client> {
  /** The bags that are filled, with what the game has of each kind. */
  private readonly loaded = new Map<Session<Client>, Counts>();
  /** The game's `change` is running, and may call back. */
  private isTelling = false;

  constructor(
    private readonly zone: Zone,
    private readonly inventory: Inventory<Client>,
    private readonly sessions: Sessions<Client>,
    private readonly errors: ErrorLog,
  ) {
    zone.inventories.areOwn = true;
    zone.inventories.opening.on((player) => {
      const session = sessions.get(player.id);
      if (session && !this.loaded.has(session)) this.load(session, player);
    });
  }

  /** Says whether the game refused something, which has then changed the zone. */
  flush(): boolean {
    if (this.loaded.size === 0 || this.isTelling) return false;
    let wasRefused = false;
    for (const [session, held] of this.loaded) {
      const wanted = this.count(session.character!.bag);
      const kinds = new Set([...held.keys(), ...wanted.keys()]);
      const changes = Array.from(kinds, (kind): GoodsChange => [kind, (wanted.get(kind) ?? 0) - (held.get(kind) ?? 0)]);
      for (const change of lossesFirst(changes)) {
        if (this.tell(session, change)) continue;
        wasRefused = true;
        this.settleRefused(session, change);
      }
    }
    this.loaded.clear();
    return wasRefused;
  }

  private request(session: Session<Client>, changes: readonly GoodsChange[]): Refusal | undefined {
    if (this.isTelling) return refuse("busy", "That cannot be done now.");
    const held = this.loaded.get(session)!;
    const [inBag, totals] = [this.count(session.character!.bag), new Map<string, number>()];
    for (const [kind, count] of changes) totals.set(kind, (totals.get(kind) ?? 0) + count);
    const wanted = Array.from(totals, ([kind, count]): GoodsChange => {
      // The game may have been told already.
      const left = (inBag.get(kind) ?? 0) + count - (held.get(kind) ?? 0);
      return [kind, Math.sign(left) === Math.sign(count) ? left : 0];
    });
    const made: GoodsChange[] = [];
    for (const [kind, count] of lossesFirst(wanted)) {
      if (this.tell(session, [kind, count])) made.unshift([kind, -count]);
      else {
        for (const undoing of made) this.tell(session, undoing);
        const name = kind === MONEY ? "coins" : (this.zone.inventories.definitions.get(kind)?.name ?? kind);
        return count > 0
          ? refuse("bag-full", `You have no room for the ${name}.`)
          : refuse("not-allowed", `You cannot part with the ${name}.`);
      }
    }
    return undefined;
  }

  /** Says whether the game took the change. */
  private tell(session: Session<Client>, [kind, count]: GoodsChange): boolean {
    const report = (error: unknown) => this.errors.report("inventory.change", error);
    this.isTelling = true;
    try {
      const result = this.inventory.change(session.client, kind, count);
      if (result instanceof Promise) result.then((answer) => answer === false && report(refusedLate(kind)), report);
      if (result === false) return false;
    } catch (error) {
      // These are mistakes in the game's code. Any other is its way of saying no.
      if (error instanceof TypeError || error instanceof ReferenceError) report(error);
      return false;
    } finally {
      this.isTelling = false;
    }
    const held = this.loaded.get(session)!;
    held.set(kind, (held.get(kind) ?? 0) + count);
    return true;
  }

  /** What has been earned cannot be called off, as the reward for a kill cannot. So it is left at the player's feet. */
  private settleRefused(session: Session<Client>, [kind, count]: GoodsChange): void {
    const { bodies, kernel, rules, space } = this.zone;
    const { bag, at } = session.character!;
    if (count < 0) {
      this.errors.report(
        "inventory.change",
        `it refused to take "${kind}" that has been used up, so the player keeps it.`,
      );
      return;
    }
    const [player, goods] = [this.sessions.playerOf(session), new Bag(true)];
    if (kind === MONEY) {
      pay(bag, count, rules.coinValues);
      receive(goods, count, rules.coinValues);
    } else
      for (const item of [...bag.items].filter((item) => item.kind === kind).slice(-count)) bag.moveItem(item, goods);
    bodies.leave(space.terrain.openNear(player ?? at!), goods);
    if (player) kernel.events.emit("told", player, { text: "What you have no room for lies at your feet." });
  }

  private load(session: Session<Client>, player: Creature): void {
    const { bag } = session.character!;
    bag.isBottomless = true;
    bag.ownInventory = {
      request: (changes) => {
        if (!this.loaded.has(session)) this.load(session, player);
        return this.request(session, changes);
      },
      make: (kind) => this.zone.inventories.make(kind, player.level),
    };
    // The game may have forgotten a player who is leaving. If `contents` throws, the player has nothing to spend.
    if (this.sessions.spotOf(session))
      this.fill(bag, this.errors.attempt("inventory.contents", () => this.ask(session)) ?? new Map());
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
  private fill(bag: Bag, owned: Counts): void {
    const { rules } = this.zone;
    bag.coins.clear();
    bag.addCoins("copper", Math.floor((owned.get(MONEY) ?? 0) / rules.coinValues.copper));
    owned.delete(MONEY);
    const lacking = bag.stacked;
    lacking.clear();
    for (const [kind, count] of owned) lacking.set(kind, count);
    for (const item of [...bag.items].sort((a, b) => rankOf(bag, b) - rankOf(bag, a))) {
      const count = lacking.get(item.kind) ?? 0;
      if (count > 0) lacking.set(item.kind, count - 1);
      else bag.discard(item);
    }
    for (const [kind, count] of lacking) {
      if (count > 0) bag.unstack(kind);
      else lacking.delete(kind);
    }
  }

  private count(bag: Bag): Counts {
    return bag.counts(this.zone.rules.coinValues);
  }
}
