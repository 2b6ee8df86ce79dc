// What the editor's pictures ask of the server. Each route is a `POST` under `/api/editor/pictures`.

/** A file as it would be saved. */
export interface DraftFile {
  file: string;
  text: string;
}

/** Every request may have `draft: DraftFile`, and other `drafts`. If one has an error, the picture is of the saved files. */
export interface PictureReply<Picture> {
  picture: Picture;
  problem?: string;
}

export interface NpcSummary {
  npc: string;
  name: string;
  sprite?: string;
}

/** An object of a Tiled map. */
export interface MapObject {
  role: "place" | "door" | "spawn" | "start";
  /** For a spawn, the id of its NPC. */
  name: string;
  area: { x: number; y: number; width: number; height: number };
}

export interface ZonePicture {
  drawn: MapObject[];
  figures: (NpcSummary & { maxTiles: number; hasRoutine: boolean })[];
}

/** A part of someone's day, in minutes since midnight. */
export interface RoutineSpan {
  phase: "act" | "wait" | "walk" | "pass" | "held";
  start: number;
  end: number;
  zone: string;
  /** The place of the routine entry that it leads to. */
  goal: string;
}

export interface RoutinePicture {
  /** Each time and each `days` that was asked about, as minutes and as days from 0, which is Monday. */
  minutes: Record<string, number>;
  days: Record<string, number[]>;
  stretches: RoutineSpan[];
}

export interface NpcLocation extends NpcSummary {
  who: string;
  zone: string;
  x: number;
  y: number;
  why: string;
  /** The tiles still to walk in this zone. */
  ahead: [x: number, y: number][];
}

export interface FactionsPicture {
  /** From the worst to the best. */
  bands: { name: string; from: number }[];
  limit: number;
  usualOpinion: number;
}

export interface LootPicture {
  drops: { id: string; name: string; icon?: string; isCoin: boolean; chance: number; count: number; value: number }[];
  expectedValue: number;
  computed: number;
}

/** `day` is from 0, which is Monday. `stage` picks one of the `routines` of `npc`. */
export interface PictureRoutes {
  zone: { asks: { zone: string; npcs: string[] }; gets: ZonePicture };
  routine: {
    asks: { npc: string; stage?: string; day: number; times: string[]; days: string[] };
    gets: RoutinePicture;
  };
  everyone: { asks: { day: number; minute: number; npc?: string; stage?: string }; gets: NpcLocation[] };
  factions: { asks: Record<never, never>; gets: FactionsPicture };
  loot: { asks: { kind: "npc" | "table"; id: string }; gets: LootPicture };
}
