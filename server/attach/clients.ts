import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Runtime } from "../core/runtime.js";
import type { Session } from "../core/sessions.js";
import type { ZoneState } from "../protocol/state.js";
import { SharedView } from "./shared-view.js";

/** What a session has in a room. It outlasts a dropped connection. */
interface Connection {
  readonly view: SharedView;
  /** Its client's view cannot be used, which keeps its player out of the zone. */
  isBlind: boolean;
  wantsEvents: boolean;
}

/** Gives each client of a game's room a session and a view. */
export class Clients {
  private readonly connections = new Map<string, Connection>();
  /** Outlasts the session, so that the game can still save them. */
  private readonly byClient = new WeakMap<Client, Session<Client>>();

  constructor(
    private readonly room: Room,
    private readonly state: ZoneState,
    private readonly runtime: Runtime<Client>,
    private readonly showTo: (player: string) => void,
  ) {}

  connectionOf(id: string): Connection | undefined {
    return this.connections.get(id);
  }

  /** A client has none until it has finished joining, by when the game has given it any view of its own. */
  sessionOf(client: Client | undefined): Session<Client> | undefined {
    const { sessions } = this.runtime;
    const id = client?.sessionId;
    if (!client || !id) return undefined;
    const known = sessions.get(id) ?? this.byClient.get(client);
    if (known || client.state !== ClientState.JOINED || this.room.clients.get(id) !== client) return known;
    const session = sessions.open(id, client);
    this.connections.set(id, { view: new SharedView(this.state, id), isBlind: false, wantsEvents: false });
    this.byClient.set(client, session);
    return session;
  }

  syncAll(): void {
    for (const client of this.room.clients) this.sessionOf(client);
    for (const session of this.runtime.sessions.all()) this.sync(session);
  }

  sync(session: Session<Client>): void {
    const { sessions, errors, host } = this.runtime;
    const [latest, connection] = [this.room.clients.get(session.id), this.connections.get(session.id)];
    if (latest && latest !== session.client) {
      sessions.leaveZone(session);
      session.client = latest;
      this.byClient.set(latest, session);
    }
    if (connection && host.isConnected(session.client))
      connection.isBlind = !errors.attempt("a view", () => connection.view.sync(session.client) ?? true);
    sessions.sync(session, host.clock.now());
    // One who takes up their player of a snapshot does not arrive in the zone.
    if (sessions.isExpecting) this.showTo(session.id);
  }

  forget(id: string): void {
    this.runtime.sessions.forget(id);
    this.connections.get(id)?.view.dispose();
    this.connections.delete(id);
  }

  forgetAll(): void {
    for (const id of this.connections.keys()) this.forget(id);
  }
}
