import { AMBER, BLUE, COAL, GOLD, LEAF, PINE, PLUM, RED, STONE, TEAL, WATER, WOOD } from "../palette.js";
import { PEOPLE } from "./cast.js";
import type { Person } from "./person.js";
import { type Face, portrait } from "./portrait.js";

// biome-ignore format: a table
const FACES: Record<string, Face> = {
  alfred: { brows: "kind", mouth: "smile", backdrop: AMBER, isOld: true },
  baker: { brows: "kind", mouth: "frown", backdrop: TEAL, jowls: 11 },
  captain: { brows: "stern", mouth: "flat", backdrop: RED, eyes: BLUE },
  child: { brows: "calm", mouth: "grin", backdrop: WATER, eyes: LEAF, jowls: 9 },
  farmer: { brows: "calm", mouth: "flat", backdrop: WATER, eyes: WOOD, isOld: true },
  fiddler: { brows: "kind", mouth: "flat", backdrop: LEAF, eyes: BLUE, jowls: 9 },
  grocer: { brows: "calm", mouth: "grin", backdrop: LEAF, eyes: WOOD },
  guard: { brows: "calm", mouth: "flat", backdrop: WOOD },
  innkeeper: { brows: "calm", mouth: "smile", backdrop: GOLD, eyes: TEAL },
  night_watch: { brows: "calm", mouth: "frown", backdrop: PLUM, isOld: true },
  othertown_guard: { brows: "stern", mouth: "frown", backdrop: BLUE, eyes: WOOD },
  pedlar: { brows: "kind", mouth: "grin", backdrop: RED, eyes: WOOD },
  ranger: { brows: "stern", mouth: "smile", backdrop: AMBER, eyes: LEAF, jowls: 9 },
  sage: { brows: "kind", mouth: "flat", backdrop: TEAL, eyes: PLUM, isOld: true },
  sentry: { brows: "calm", mouth: "smile", backdrop: BLUE, eyes: BLUE },
  sexton: { brows: "kind", mouth: "grin", backdrop: PINE, jowls: 9 },
  smith: { brows: "stern", mouth: "grin", backdrop: STONE, jowls: 11 },
  woodcutter: { brows: "stern", mouth: "smile", backdrop: PINE, eyes: WOOD, jowls: 11 },
  troll: { brows: "stern", mouth: "tusks", backdrop: COAL, eyes: GOLD, isOld: true, jowls: 12 },
};

// biome-ignore format: a table
const SITTERS: Record<string, Person> = {
  ...PEOPLE,
  troll: { shirt: TEAL, skin: TEAL, head: [["short", LEAF], ["ears", TEAL]] },
};

/** The portrait of the sprite `smith` is the picture `smith_face`. */
export const PORTRAITS = Object.fromEntries(
  Object.entries(FACES).map(([id, face]) => [`${id}_face`, portrait(SITTERS[id]!, face)]),
);
