// The editor's requests and replies about the running game. Every route is under `/api/editor/live`.

import type { Verdict } from "../sim/core/behaviours/mind.js";
import type { Point } from "../sim/core/events.js";
import type { Value } from "../sim/core/variables.js";
import type { Fate } from "../sim/features/scripts/runner.js";
import type { Exchange } from "../sim/trials/chat.js";
import type { Bout, Matchup } from "../sim/trials/fight.js";

export type { Contender } from "../sim/trials/fight.js";
export type { Bout, Exchange, Fate, Matchup, Point, Verdict };

export const LIVE_LIMITS = {
  /** A watch ends if its page does not ask for this long. */
  lapseSeconds: 10,
  watchers: 20,
  creaturesShown: 1000,
  spawnSeconds: 600,
  chatLines: 50,
  lineLength: 300,
  fights: 1000,
  apart: 12,
} as const;

/** `GET /world`: the content that the game is running. */
export interface LiveWorld {
  startZone: string;
  zones: { id: string; title: string; start: Point }[];
  npcs: { id: string; name: string; isPerson: boolean }[];
  /** Those that chat. */
  personalities: string[];
  maxLevel: number;
}

/** `GET /pictures`: the ids of those that suit each use. */
export type FittingPictures = Record<"sprite" | "portrait" | "icon", string[]>;

/** The body of `POST /look`, which begins or renews a watch. `watcher` is any word that the page has made up. */
export interface InspectRequest {
  zone: string;
  watcher: string;
  selected?: string;
  /** Only creatures with this in their name or id. */
  find?: string;
}

/** With `zone` and `watcher`, the body of `POST /order`. */
export type LiveCommand =
  | { do: "spawn"; npc: string; at: Point }
  | { do: "fire"; owner: string; script: string; cause?: string }
  | { do: "possess"; npc: string }
  | { do: "command"; line: string }
  | { do: "release" }
  | { do: "leave" };

export interface CreatureSummary {
  id: string;
  name: string;
  at: Point;
  isPlayer: boolean;
  /** From 0 to 100. */
  health: number;
  doing: string;
  isFighting: boolean;
}

export interface ScriptLabel {
  /** The id of a creature, an item, a place or the zone. */
  owner: string;
  ownerName: string;
  key: string;
  name?: string;
  /** The trigger and its value. */
  when: string;
  file: string;
  line: number;
}

/** Times are milliseconds on the world's clock. */
export interface ScriptNote extends ScriptLabel {
  fate: Fate;
  detail?: string;
  cause?: string;
  time: number;
  /** How often it has ended this way. `time` is the latest. */
  count: number;
}

export interface EventNote {
  number: number;
  time: number;
  who: string;
  text: string;
}

export interface RoutineLeg {
  text: string;
  from: string;
  until: string;
  /** Why the NPC is behind its routine, if it is. */
  hitch?: string;
}

export interface NpcReport extends CreatureSummary {
  kind: string;
  level: number;
  faction?: string;
  decision?: string;
  /** Why it does what it does, where its decisions do not say. */
  reason?: string;
  verdicts: Verdict[];
  holds: { kind: string; owner: string }[];
  threat: { id: string; amount: number; isTarget: boolean }[];
  boons: { name: string; isCurse: boolean; until: number }[];
  grudges: string[];
  rumours: { crime: string; victim: string; culprit?: string; wasSeen: boolean; time: number }[];
  leg?: RoutineLeg;
  home: Point;
  /** The tiles that it has yet to step on. */
  path: Point[];
  possessor?: string;
}

/** The reply to `POST /look`. The last four are about `npc` if it is there, and otherwise about the zone. */
export interface ZoneReport {
  now: number;
  clock: string;
  weekday: string;
  figures: CreatureSummary[];
  counts: { npcs: number; players: number; found: number };
  /** The NPC that this watcher possesses. */
  puppet?: string;
  /** The id that was selected, if that NPC has died or left. */
  missing?: string;
  npc?: NpcReport;
  variables: [name: string, value: Value][];
  scripts: ScriptLabel[];
  notes: ScriptNote[];
  happenings: EventNote[];
}

/** The reply to `POST /order`, and to `POST /clock { time, seen? }`, where `seen` is a report's `now`. */
export interface LiveResult {
  message: string;
  /** Of an NPC that was spawned. */
  id?: string;
}

/** The body of `POST /chat`. The reply is an `Exchange` for each line: the whole chat is held again each time. */
export interface ChatTrial {
  personality: string;
  lines: string[];
  seed: string;
}

/** The body of `POST /fights`. Fights are numbered from 0, and each depends only on its number and the matchup. */
export interface FightTrial extends Matchup {
  from: number;
  until: number;
}

/** The fights that there was time for. Ask again for the rest. */
export interface FightBatch {
  bouts: Bout[];
  /** Changes when the content does. */
  edition: string;
}
