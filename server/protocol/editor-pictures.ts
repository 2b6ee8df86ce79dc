// What the editor's pictures ask of the server. Each route is a `POST` under `/api/editor/pictures`.

/** A file as it would be saved. */
export interface Unsaved {
  file: string;
  text: string;
}

/** Every request may have `draft: Unsaved`, and other `drafts`. If one has an error, the picture is of the saved files. */
export interface Pictured<Picture> {
  picture: Picture;
  problem?: string;
}

export interface Figure {
  npc: string;
  name: string;
  sprite?: string;
}

/** An object of a Tiled map. */
export interface DrawnThing {
  role: "place" | "door" | "spawn" | "start";
  /** For a spawn, the id of its NPC. */
  name: string;
  area: { x: number; y: number; width: number; height: number };
}

export interface ZonePicture {
  drawn: DrawnThing[];
  figures: (Figure & { maxTiles: number; hasRoutine: boolean })[];
}

/** A stretch of someone's day, in minutes since its midnight. */
export interface Stretch {
  phase: "act" | "wait" | "walk" | "pass" | "held";
  start: number;
  end: number;
  zone: string;
  /** Where the entry that it serves is. */
  goal: string;
}

export interface RoutinePicture {
  /** Each time and each `days` that was asked about, as minutes and as days from 0, which is Monday. */
  minutes: Record<string, number>;
  days: Record<string, number[]>;
  stretches: Stretch[];
}

export interface Whereabouts extends Figure {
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
  everyone: { asks: { day: number; minute: number; npc?: string; stage?: string }; gets: Whereabouts[] };
  factions: { asks: Record<never, never>; gets: FactionsPicture };
  loot: { asks: { kind: "npc" | "table"; id: string }; gets: LootPicture };
}
