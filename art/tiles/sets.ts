import { BUILDINGS } from "./buildings.js";
import { CRYPT } from "./crypt.js";
import { FURNITURE } from "./furniture.js";
import { LANDMARKS } from "./landmarks.js";
import { TREES, UNDERGROWTH } from "./plants.js";
import { PROPS } from "./props.js";
import { ROOMS } from "./rooms.js";
import { FILLS, TERRAIN } from "./terrain.js";
import { THEATRE } from "./theatre.js";

/** Maps refer to tiles by their place in the image, so a new stamp goes last and an old one keeps its size. */
export const TILESETS = {
  village: { ...TERRAIN, ...FILLS, ...BUILDINGS, ...TREES, ...PROPS, ...UNDERGROWTH },
  landmarks: LANDMARKS,
  indoors: { ...ROOMS, ...FURNITURE, ...THEATRE, ...CRYPT },
};
