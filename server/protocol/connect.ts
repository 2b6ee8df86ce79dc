import { Connection, type ConnectionStatus, type GameSignals } from "./connection.js";
import { JoinApi } from "./join-api.js";
import { type JoinRequest, MAX_COMMAND_LENGTH, type Outcome, type Session } from "./messages.js";
import type { GameRoom } from "./room-joiner.js";
import type { BagState, DialogState, JournalState, PlayerState, SheetState, ShopState } from "./state.js";

export type { ConnectionStatus, GameRoom, GameSignals };

/** One player's game, which follows them through doors and dropped sockets. */
export class Game {
  constructor(private readonly connection: Connection) {}

  /** The joined Colyseus room of the zone that the player is in now. */
  get room(): GameRoom {
    return this.connection.room;
  }

  /** The player's name, which the server numbers if it is taken. */
  get id(): string {
    return this.connection.handshake.id;
  }

  get status(): ConnectionStatus {
    return this.connection.status;
  }

  /** Why the status is `lost`, if known. A `JoinError`'s message can be shown to the player. With 401 they must sign in. */
  get error(): Error | undefined {
    return this.connection.error;
  }

  /** Where to fetch scenery and pictures: the process that runs `room`. */
  get url(): string {
    return this.connection.url;
  }

  /** A secret. `connect(url, { token })` resumes this player. */
  get token(): string {
    return this.account.token;
  }

  get account(): Readonly<Session> {
    return this.connection.api.session!;
  }

  get me(): PlayerState | undefined {
    return this.room.state.players.get(this.id);
  }

  get bag(): BagState | undefined {
    return this.room.state.bags.get(this.id);
  }

  get sheet(): SheetState | undefined {
    return this.room.state.sheets.get(this.id);
  }

  get dialog(): DialogState | undefined {
    return this.room.state.dialogs.get(this.id);
  }

  get shop(): ShopState | undefined {
    return this.room.state.shops.get(this.id);
  }

  get journal(): JournalState | undefined {
    return this.room.state.journals.get(this.id);
  }

  /** The server's clock in milliseconds, for `positionAt`. */
  now = (): number => this.connection.handshake.now();

  /** Runs a line such as `goto 12 9`. By the time it resolves, the state shows what it did. Rejects while offline. */
  command = async (line: string): Promise<Outcome> => {
    await this.connection.moving;
    // A very long line would close the connection. One character too many gets the server's refusal instead.
    return this.room.request<string, Outcome>("command", line.slice(0, MAX_COMMAND_LENGTH + 1));
  };

  /** Resolves when all that the server has sent so far has arrived, and any door that it announced has been taken. */
  sync = async (): Promise<void> => {
    // This fails on a dropped socket or at a door, and both lead to a new `hello`.
    await this.connection.handshake.greet(this.room).catch(() => {});
    await this.connection.moving;
  };

  /** Returns a function that stops listening. */
  on = <Signal extends keyof GameSignals>(signal: Signal, listener: (value: GameSignals[Signal]) => void) =>
    this.connection.signals.on(signal, listener);

  leave = (): Promise<void> => this.connection.leave();

  /** Lets the player sign in elsewhere, and ends their other sessions. To change a password, give the `current` one. */
  setPassword = async (password: string, current?: string): Promise<void> => {
    await this.connection.api.send("password", { password, current, visit: this.account.visit });
    this.connection.api.session!.isGuest = false;
  };

  /** Ends every session of the account, and leaves. A guest cannot come back. */
  signOut = (): Promise<void> => this.connection.signOut();
}

/**
 * Joins the server at `url` (`http:` or `ws:`), and resolves once the first state has arrived. If the server goes away,
 * the game tries to get back in for `rejoinSeconds`.
 */
export async function connect(url: string, request: JoinRequest = {}, { rejoinSeconds = 60 } = {}): Promise<Game> {
  const connection = new Connection(new JoinApi(url, request), rejoinSeconds * 1000);
  await connection.open();
  return new Game(connection);
}
