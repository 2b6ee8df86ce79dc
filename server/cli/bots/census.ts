import type { Bot } from "./bot.js";
import { describeDuplicate, heldTwice } from "./holdings.js";

/** Looks for one item in two places, in what the bots are shown. */
export class PeopleIndex {
  private suspects = new Set<string>();
  private takenAt = 0;

  /**
   * While they play, a bot can hear of a gift before its giver does. So a pair of bags counts only when both have been
   * heard from since the last census, which found the same pair.
   */
  duringPlay(bots: readonly Bot[]): string[] {
    const current = bots.filter(({ books }) => books.currentAt > this.takenAt);
    const found = duplicatesIn(current.map(({ game, books }) => [game.id, books.ledger.told!.items.keys()]));
    const confirmed = found.filter((duplicate) => this.suspects.has(duplicate));
    this.suspects = new Set(found);
    this.takenAt = performance.now();
    return confirmed;
  }

  /** With every bot still and up to date, the ground that they see can be counted too. */
  atRest(bots: readonly Bot[]): string[] {
    const holders = new Map<string, Iterable<string>>();
    for (const { game } of bots) {
      const { zone, loot } = game.room.state;
      holders.set(game.id, game.bag?.items.keys() ?? []);
      for (const [id, { items }] of loot) holders.set(`${zone} ${id}`, items.keys());
    }
    return duplicatesIn(holders);
  }
}

const duplicatesIn = (holders: Parameters<typeof heldTwice>[0]) =>
  [...heldTwice(holders)].map(([key, places]) => describeDuplicate(key, places));
