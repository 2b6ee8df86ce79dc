import type Phaser from "phaser";
import type { Session } from "../session/session.js";
import type { Overlay } from "./overlay.js";
import type { Sheets } from "./sheets.js";
import type { Viewport } from "./viewport.js";

/** Creatures lie between `loot` and `overhead`, ordered by their row, and so do fliers above `flying`. */
export const DEPTH = {
  ground: -3,
  marks: -2,
  loot: -1,
  overhead: 1e6,
  flying: 2e6,
  daylight: 3e6,
  effects: 3e6 + 1,
};

/** What everything drawn in one zone needs. */
export interface Stage {
  scene: Phaser.Scene;
  session: Session;
  viewport: Viewport;
  overlay: Overlay;
  sheets: Sheets;
}
