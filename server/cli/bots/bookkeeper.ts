import type { Game } from "../../protocol/connect.js";
import type { Outcome, ZoneEvent } from "../../protocol/messages.js";
import { type Holdings, holdingsShown } from "./holdings.js";
import { Ledger, type Stake } from "./ledger.js";
import type { Tally } from "./tally.js";

const BLOWS: Stake = { standing: true };

/** Keeps one bot's ledger up to date, and checks it whenever the server has read the character afresh. */
export class Bookkeeper {
  readonly ledger: Ledger;
  /** When the latest command that has been answered was sent. The ledger is no older than that. */
  currentAt = 0;
  private game!: Game;
  private inFlight?: Stake;
  private checkedRoom?: string;
  /** From a drop or a door until the next check, the state is not to be believed. */
  private isDue = true;

  constructor(
    private readonly tally: Tally,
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

  /** Resolves to nothing if the command got no answer, and then its stake stands until the next check. */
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
    const { ledger, tally } = this;
    if (!ledger.told) return;
    tally.checks++;
    if ([...ledger.stakes].some(({ anything }) => anything)) tally.partialChecks++;
    for (const thing of ledger.missingFrom(found)) tally.fault(`loss: ${this.game.id} ${where} lacks ${thing}`);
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

  /** Says whether it could. */
  private update(): boolean {
    const { game, ledger } = this;
    const shown = this.isDue ? undefined : holdingsShown(game);
    if (!shown) return false;
    ledger.note(shown);
    if (game.me!.target || game.me!.status === "fighting") ledger.stakes.add(BLOWS);
    else ledger.stakes.delete(BLOWS);
    if (game.shop) ledger.coinValues = new Map(game.shop.coinValues);
    return true;
  }

  private hear(event: ZoneEvent): void {
    const isOwn = event.who === this.game.id;
    if (isOwn) this.tally.did(event.type);
    if (!(isOwn || ("target" in event && event.target === this.game.id)) || this.update() || !isOwn) return;
    // A toll at a door is told of only once the bag has gone from the state.
    if (event.type === "lost") this.ledger.stakes.add({ item: event.item });
    if (event.type === "paid") this.ledger.stakes.add({ price: event.price });
    if (event.type === "judged") this.ledger.stakes.add(BLOWS);
  }
}
