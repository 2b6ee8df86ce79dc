import { isInCode } from "../loading/define-content.js";
import { suggest } from "../loading/suggest.js";
import type { Zone } from "../sim/api/types.js";
import type { EventType } from "../sim/core/events.js";
import { type Blocking, blocking } from "./blocking.js";
import { type Fighting, fighting } from "./fighting.js";
import { raiseGameEvents } from "./game-events.js";
import { usageError } from "./options.js";
import { type OwnData, ownData } from "./own-data.js";
import { type Reading, reading } from "./reading.js";
import type { Runtime } from "./runtime.js";
import { type Steering, steering } from "./steering.js";
import { type Talking, talking } from "./talking.js";
import type { GameEvents, NpcEvents } from "./types.js";
import { type Watching, watching } from "./watching.js";

/**
 * The NPCs of a game. No method but `on` throws, whatever it is given, so a client's message can be passed straight in.
 * One that is refused gives a reason, and a sentence to show to the player.
 */
export interface Npcs<Client>
  extends Reading,
    Talking<Client>,
    Fighting<Client>,
    Steering,
    Blocking,
    OwnData,
    Watching<Client> {
  /** The simulation. Change it only inside `act`. */
  readonly zone: Zone;
  /** The NPCs' clock, in milliseconds, as `positionAt` takes it. */
  now(): number;
  /** A listener is called in the same tick, once the step that caused the event is complete. What it throws is logged. */
  on<Type extends keyof NpcEvents<Client>>(type: Type, listener: (event: NpcEvents<Client>[Type]) => unknown): this;
  /** A player's quests, standings and all else that Populace keeps, for `identify` to give back. It works in `onLeave`. */
  save(client: Client): string | undefined;
  /** The whole zone, with its clock, variables and characters, for the option `snapshot`. It works after the end too. */
  snapshot(): string;
  /** Loads the content folder again, for every room that has it. With errors it changes nothing, and gives `false`. */
  reload(): boolean;
  /** Runs `change` with the zone awake and up to the present. If it throws, that is logged, and it gives nothing. */
  act<T>(change: () => T): T | undefined;
}

type Listener = (event: never) => unknown;

export function npcsOf<Client>(runtime: Runtime<Client>): Npcs<Client> {
  const { zone, host, sessions, source, bags, errors } = runtime;
  const listeners: Record<keyof GameEvents<Client>, Listener[]> = {
    dialog: [],
    windup: [],
    attack: [],
    death: [],
    loot: [],
    move: [],
    travel: [],
  };
  const call = (listener: Listener, event: unknown) => {
    bags?.flush();
    const result = listener(event as never);
    if (result instanceof Promise) result.catch((error) => errors.report("a listener", error));
  };
  raiseGameEvents(runtime, (type, who, event) => {
    for (const listener of listeners[type]) zone.listeners.tell(type, who, () => call(listener, event));
  });

  const npcs: Npcs<Client> = {
    ...{ ...reading(runtime), ...talking(runtime), ...fighting(runtime), ...steering(runtime), ...blocking(runtime) },
    ...{ ...ownData(runtime), ...watching(runtime) },
    zone,
    now: () => host.clock.now(),
    on(type, listener) {
      const types = [...Object.keys(listeners), ...zone.content.features.events.keys()];
      const advice = () => suggest(String(type), types, "docs/events.md lists them.");
      if (!types.includes(type)) throw usageError(host.caller, `there is no event "${type}". ${advice()}`);
      if (typeof listener !== "function")
        throw usageError(host.caller, `the listener for "${type}" must be a function.`);
      if (Object.hasOwn(listeners, type)) listeners[type as keyof GameEvents<Client>].push(listener);
      else zone.on(type as EventType, (event) => call(listener, event));
      return npcs;
    },
    save(client) {
      const session = host.sessionOf(client);
      if (session) npcs.act(() => host.sync(session));
      return session && sessions.save(session);
    },
    snapshot: () => runtime.snapshot(),
    reload() {
      if (!isInCode(source.content)) return source.reload();
      errors.report("reload", "the content was given in code, so there is no folder to read again.");
      return false;
    },
    act: (change) =>
      runtime.act("act", () => {
        runtime.wake();
        return change();
      }),
  };
  return npcs;
}
