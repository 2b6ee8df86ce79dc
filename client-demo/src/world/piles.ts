import { Pile } from "./pile.js";
import type { Stage } from "./stage.js";

/** Keeps one pile for each piece of loot in the room's state. */
export class Piles {
  private readonly piles = new Map<string, Pile>();

  constructor(private readonly stage: Stage) {}

  get all(): Pile[] {
    return [...this.piles.values()];
  }

  update(now: number, frameMs: number): void {
    const { loot } = this.stage.session.game.room.state;
    loot.forEach((state, id) => {
      if (!this.piles.has(id)) this.piles.set(id, new Pile(this.stage, id, state));
      this.piles.get(id)!.update(state, now, frameMs);
    });
    for (const [id, pile] of this.piles) {
      if (loot.has(id)) continue;
      pile.destroy();
      this.piles.delete(id);
    }
  }
}
