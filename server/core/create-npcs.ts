import { DONE, type Outcome, refuse } from "../sim/core/events.js";
import type { ContentInCode } from "./content.js";
import { type Npcs, npcsOf } from "./npcs.js";
import { checkOptions, type Options, usageError, type WithCheckedContent } from "./options.js";
import { Runtime } from "./runtime.js";
import type { Point } from "./types.js";
import { isPoint } from "./units.js";

export interface CreateOptions extends Omit<Options<string>, "spectator"> {}

/** NPCs that run only when they are told to. A player is named by an id of the game's choosing. */
export interface CoreNpcs extends Npcs<string> {
  /** Adds a player, or moves them. */
  setPlayer(id: string, position: Point): Outcome;
  removePlayer(id: string): Outcome;
  /** Adds someone who sees NPCs and is noticed by none, or moves them. A player becomes one, until `setPlayer`. */
  setSpectator(id: string, position: Point): Outcome;
  removeSpectator(id: string): Outcome;
  /** Lets this many milliseconds pass. */
  update(milliseconds: number): Outcome;
  /** Ends the zone, and any watching of its content. */
  close(): void;
}

const NO_ID = refuse("bad-arguments", 'A player is named by text with no #, such as "ann".');
const isId = (value: unknown) => typeof value === "string" && value !== "" && !value.includes("#");

/** Makes the NPCs of one zone, for any game. It throws for a mistake in the options or the content, and never afterwards. */
export function createNpcs<const Given extends ContentInCode>(
  options: WithCheckedContent<CreateOptions, Given>,
): CoreNpcs;
export function createNpcs(options: CreateOptions): CoreNpcs {
  checkOptions("createNpcs", options);
  if ("spectator" in options) throw usageError("createNpcs", 'there is no option "spectator". Call setSpectator.');
  const positions = new Map<string, Point>();
  const cameras = new Map<string, Point>();
  let now = options.beganAt === undefined ? 0 : Math.max(0, Date.now() - options.beganAt);
  const runtime: Runtime<string> = new Runtime(
    { ...options, spectator: (id) => cameras.get(id) },
    {
      ...{ caller: "createNpcs", name: "createNpcs", log: console, isClient: isId, notClient: NO_ID },
      clock: {
        now: () => now,
        at: () => () => {},
        startAt(time) {
          now = time;
        },
      },
      isConnected: () => true,
      positionOf: (id) => positions.get(id),
      sessionOf: (id) => sessions.get(id),
      sync: (session) => sessions.sync(session, now),
      syncAll() {
        for (const session of sessions.all()) sessions.sync(session, now);
      },
    },
  );
  const { sessions } = runtime;

  function set(cause: string, among: Map<string, Point>, id: string, position: Point): Outcome {
    if (!isId(id)) return NO_ID;
    if (!isPoint(position)) return refuse("bad-arguments", "A position is { x, y }, and both are numbers.");
    (among === positions ? cameras : positions).delete(id);
    among.set(id, { x: position.x, y: position.y });
    return runtime.change(cause, () => sessions.sync(sessions.get(id) ?? sessions.open(id, id), now) ?? DONE);
  }

  function remove(what: string, among: Map<string, Point>, id: string): Outcome {
    if (!among.delete(id)) return refuse("not-found", `There is no such ${what}.`);
    return runtime.change(`removing a ${what}`, () => sessions.forget(id) ?? DONE);
  }

  return Object.assign(npcsOf(runtime), {
    setPlayer: (id: string, position: Point) => set("setPlayer", positions, id, position),
    removePlayer: (id: string) => remove("player", positions, id),
    setSpectator: (id: string, position: Point) => set("setSpectator", cameras, id, position),
    removeSpectator: (id: string) => remove("spectator", cameras, id),
    update(milliseconds: number) {
      if (!(Number.isFinite(milliseconds) && milliseconds >= 0))
        return refuse("bad-arguments", "Time passes by a number of milliseconds from 0 up.");
      if (sessions.isExpecting) runtime.catchUp("update");
      now += milliseconds;
      runtime.catchUp("update");
      return DONE;
    },
    close: () => runtime.close(),
  });
}
