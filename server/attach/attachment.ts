import { type Client, ClientState, Deferred, logger, type Room } from "@colyseus/core";
import type { HostClock } from "../core/clock.js";
import type { Options } from "../core/options.js";
import { Runtime } from "../core/runtime.js";
import type { Point } from "../core/types.js";
import { ATTACHED_MESSAGES } from "../protocol/attached.js";
import type { Hello } from "../protocol/messages.js";
import type { ZoneState } from "../protocol/state.js";
import { aroundEachPatch, enlargeStateBuffers, lifecycleOf } from "../rooms/colyseus/room.js";
import { isPartOfState } from "../rooms/colyseus/state-encoder.js";
import { ONLOOKER_MS } from "../rooms/replication/delivery.js";
import { answer, Replication } from "../rooms/replication/replication.js";
import { refuse } from "../sim/core/events.js";
import { Clients } from "./clients.js";
import { type SyncOptions, syncedFields } from "./synced-fields.js";

export interface AttachOptions extends Options<Client> {
  /** Where NPCs are written: a `ZoneState` that is a field of the room's state, or that state itself. */
  state: ZoneState;
  /** Where a client's player is. With none they are out of the NPCs' world. It is asked before every patch. */
  position(client: Client): Point | null | undefined;
  /** What clients are sent of an NPC besides the usual. */
  sync?: SyncOptions;
}

/** Runs the core inside a game's room, and shows its NPCs to that room's clients. */
export class Attachment {
  readonly runtime: Runtime<Client>;
  private readonly clients: Clients;
  private readonly replication: Replication;
  private awaitedPatch?: Deferred<void>;

  constructor(
    private readonly room: Room,
    private readonly options: AttachOptions,
    private readonly clock: HostClock,
  ) {
    const isConnected = (client: Client) => client.state === ClientState.JOINED;
    // Whatever a client that has dropped was shown would pile up unsent.
    const spectator =
      options.spectator && ((client: Client) => (isConnected(client) ? options.spectator!(client) : undefined));
    const runtime: Runtime<Client> = new Runtime(
      { ...options, spectator },
      {
        ...{
          caller: "attachNpcs",
          name: `attachNpcs in ${room.roomName} ${room.roomId}`,
          log: logger,
          clock,
          isConnected,
        },
        isClient: (value) => typeof (value as Client | undefined)?.sessionId === "string",
        notClient: refuse("bad-arguments", "A player is named by their Colyseus client, and not by its sessionId."),
        positionOf: (client) => (isConnected(client) ? options.position(client) : undefined),
        sessionOf: (client) => clients.sessionOf(client),
        sync: (session) => clients.sync(session),
        syncAll: () => clients.syncAll(),
      },
    );
    const clients: Clients = new Clients(room, runtime, (id) => this.replication.showTo(id));
    this.runtime = runtime;
    this.clients = clients;
    options.state.zone = runtime.zone.id;
    this.replication = new Replication(runtime.zone, room, options.state, {
      clientOf: (id) => runtime.sessions.get(id)?.client,
      sendEvents: (client, events) =>
        clients.wantEvents.has(client.sessionId) && client.send(ATTACHED_MESSAGES.events, events),
      // The game shows its players itself, and may have reason to hide some.
      hidesOtherPlayers: true,
      writeMore: options.sync && syncedFields(options.sync, runtime),
    });
    runtime.sessions.spectatorMoved.on(({ id, watchingFrom }) => this.replication.watchFrom(id, watchingFrom));

    enlargeStateBuffers(room);
    aroundEachPatch(room, (send) => this.patch(send));
    room.onMessage(ATTACHED_MESSAGES.hello, (client, request, context) =>
      answer(client, ATTACHED_MESSAGES.hello, context, this.hello(client, request?.events === true)),
    );
    room.onMessage(ATTACHED_MESSAGES.ready, () => this.nextPatch());
    lifecycleOf(room)
      .on("leave", ({ sessionId }) => runtime.act("a player's leaving", () => clients.forget(sessionId)))
      .once("dispose", () => {
        runtime.act("closing", () => clients.forgetAll());
        runtime.close();
      });
  }

  private patch(send: () => boolean): boolean {
    const { engine, errors, bags } = this.runtime;
    // A listener's own patch comes in the middle of a tick, when the zone's state is incomplete.
    if (engine.isStopped || engine.isActing) return send();
    const { room, replication } = this;
    const isShown = isPartOfState(room, this.options.state);
    if (!isShown)
      errors.report("showing NPCs", "the ZoneState has left the room's state. Keep it, and the state that holds it.");
    this.runtime.catchUp("a patch");
    if (isShown) errors.attempt("writing the state", () => replication.update());
    bags?.flush();
    const hasChanges = send();
    // A room with no patch rate may send no other patch for a long time.
    errors.attempt("sending the state", () => replication.flush(ONLOOKER_MS + (room.patchRate || Infinity)));
    this.awaitedPatch?.resolve();
    this.awaitedPatch = undefined;
    return hasChanges;
  }

  /** A room with no patch rate may send none for a long time, so there nobody waits. */
  private nextPatch(): Promise<void> | undefined {
    if (!this.room.patchRate) return undefined;
    this.awaitedPatch ??= new Deferred();
    return this.awaitedPatch.promise;
  }

  private hello(client: Client, wantsEvents: boolean): Hello {
    if (this.clients.sessionOf(client) && wantsEvents) this.clients.wantEvents.add(client.sessionId);
    return { id: client.sessionId, time: this.clock.now() };
  }
}
