import { randomUUID } from "node:crypto";
import { type Client, Deferred, type Room } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import { ATTACHED_MESSAGES } from "../protocol/attached.js";
import type { Hello } from "../protocol/messages.js";
import { aroundEachPatch, enlargeStateBuffers, lifecycleOf } from "../rooms/colyseus/room.js";
import { isPartOfState } from "../rooms/colyseus/views.js";
import { answer, Engine } from "../rooms/engine.js";
import type { HostClock } from "../rooms/host-clock.js";
import type { Definitions } from "../sim/core/definitions.js";
import { Zone } from "../sim/zone.js";
import type { ContentSource } from "./content-source.js";
import { ErrorLog } from "./error-log.js";
import { InventorySync } from "./inventory-sync.js";
import { Sessions } from "./sessions.js";
import type { AttachOptions } from "./types.js";
import { Units } from "./units.js";

/** Runs one zone inside a game's room. */
export class Attachment {
  readonly zone: Zone;
  readonly units: Units;
  readonly errors: ErrorLog;
  readonly sessions: Sessions;
  readonly bags?: InventorySync;
  private readonly engine: Engine;
  private awaitedPatch?: Deferred<void>;

  constructor(
    private readonly room: Room,
    readonly options: AttachOptions,
    readonly source: ContentSource,
    readonly clock: HostClock,
  ) {
    const { content } = source;
    const { state, inventory, seed = randomUUID(), variables = new Map(), watch = false } = options;
    const zone = new Zone(content, {
      id: content.renames.idOf("zones", options.zone ?? content.world.startZone),
      seed,
      worldVariables: variables,
    });
    this.zone = zone;
    state.zone = zone.id;
    this.units = new Units(zone, options.tileSize);
    this.errors = new ErrorLog(`${room.roomName} ${room.roomId}`);
    this.sessions = new Sessions(room, zone, options, this.units, this.errors);
    this.bags = inventory && new InventorySync(zone, inventory, this.sessions, this.errors);
    this.engine = new Engine(zone, {
      state,
      clock,
      responders: content.responders,
      // A projection only adds to a view and removes from it.
      viewOf: (id) => this.sessions.get(id)?.view as StateView | undefined,
      send: (id, events) => {
        const session = this.sessions.get(id);
        if (session?.wantsEvents) session.client.send(ATTACHED_MESSAGES.events, events);
      },
      runInBackground: (cause, change) => this.catchUp(cause, change),
    });

    const stopUsing = source.use({ wantsWatching: watch, take: (content) => this.reload(content) });
    enlargeStateBuffers(room);
    aroundEachPatch(room, (send) => this.patch(send));
    room.onMessage(ATTACHED_MESSAGES.hello, (client, request, context) =>
      answer(client, ATTACHED_MESSAGES.hello, context, this.hello(client, request?.events === true)),
    );
    room.onMessage(ATTACHED_MESSAGES.ready, () => this.nextPatch());
    lifecycleOf(room)
      .on("leave", ({ sessionId }) => this.act("a player's leaving", () => this.sessions.forget(sessionId)))
      .once("dispose", () => {
        this.act("closing", () => this.sessions.forgetAll());
        this.engine.stop();
        stopUsing();
      });
  }

  /** Runs a change at the present moment, and all that it sets off. If it throws, this logs the error and returns nothing. */
  act<T>(cause: string, change: () => T): T | undefined {
    const { engine, zone, bags } = this;
    if (engine.isStopped) return undefined;
    const isNested = engine.isActing;
    bags?.flush();
    const result = this.errors.attempt(cause, () =>
      engine.act(() => {
        try {
          return change();
        } finally {
          if (!isNested) zone.settle();
        }
      }),
    );
    bags?.flush();
    return result;
  }

  /** Call inside `act`. A zone with no players falls asleep again afterwards. */
  wake(): void {
    if (!this.zone.isAwake) this.zone.wake(this.clock.now());
  }

  private catchUp(cause: string, change?: () => void): void {
    this.act(cause, () => {
      this.sessions.syncAll(this.clock.now());
      change?.();
    });
  }

  private patch(send: () => boolean): boolean {
    const { engine, errors } = this;
    // A listener's own patch comes in the middle of a tick, when the zone's state is incomplete.
    if (engine.isStopped || engine.isActing) return send();
    if (!isPartOfState(this.room, this.options.state))
      errors.report("showing NPCs", "the ZoneState has left the room's state. Keep it, and the state that holds it.");
    this.catchUp("a patch");
    errors.attempt("writing the state", () => engine.replicate());
    this.bags?.flush();
    const hasChanges = send();
    errors.attempt("sending events", () => engine.relayEvents());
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
    const session = this.sessions.of(client);
    if (session) session.wantsEvents ||= wantsEvents;
    return { id: client.sessionId, time: this.clock.now() };
  }

  private reload(content: Definitions): void {
    const { zone } = this;
    if (content.zones.has(zone.id)) this.act("a reload", () => zone.reload(content));
    else
      this.errors.report(
        "a reload",
        `the zone "${zone.id}" has gone or been renamed, so this room keeps the content that it had.`,
      );
  }
}
