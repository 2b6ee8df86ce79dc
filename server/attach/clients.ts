import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Runtime } from "../core/runtime.js";
import type { Session } from "../core/sessions.js";

/** Gives each client of a game's room a session. */
export class Clients {
  /** The ids of the sessions that have asked for events. */
  readonly wantEvents = new Set<string>();
  /** Outlasts the session, so that the game can still save them. */
  private readonly byClient = new WeakMap<Client, Session<Client>>();

  constructor(
    private readonly room: Room,
    private readonly runtime: Runtime<Client>,
    private readonly showTo: (player: string) => void,
  ) {}

  /** A client has none until it has finished joining. */
  sessionOf(client: Client | undefined): Session<Client> | undefined {
    const { sessions } = this.runtime;
    const id = client?.sessionId;
    if (!client || !id) return undefined;
    const known = sessions.get(id) ?? this.byClient.get(client);
    if (known || client.state !== ClientState.JOINED || this.room.clients.get(id) !== client) return known;
    const session = sessions.open(id, client);
    this.byClient.set(client, session);
    return session;
  }

  syncAll(): void {
    for (const client of this.room.clients) this.sessionOf(client);
    for (const session of this.runtime.sessions.all()) this.sync(session);
  }

  sync(session: Session<Client>): void {
    const { sessions, host } = this.runtime;
    const latest = this.room.clients.get(session.id);
    if (latest && latest !== session.client) {
      sessions.reconnect(session, latest);
      this.byClient.set(latest, session);
    }
    sessions.sync(session, host.clock.now());
    // One who takes up their player of a snapshot does not arrive in the zone.
    if (sessions.isExpecting) this.showTo(session.id);
  }

  forget(id: string): void {
    this.runtime.sessions.forget(id);
    this.wantEvents.delete(id);
  }

  forgetAll(): void {
    for (const { id } of [...this.runtime.sessions.all()]) this.forget(id);
  }
}
