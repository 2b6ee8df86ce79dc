import { AMBER, BLUE, COAL, GOLD, LEAF, PINE, PLUM, RED, ROSE, STONE, TEAL, WATER, WOOD } from "../palette.js";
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
  manager: { brows: "stern", mouth: "smile", backdrop: RED, isOld: true },
  prompter: { brows: "kind", mouth: "frown", backdrop: PINE, jowls: 9 },
  soprano: { brows: "calm", mouth: "grin", backdrop: BLUE },
  tragedian: { brows: "stern", mouth: "frown", backdrop: GOLD, jowls: 11 },
  lamplighter: { brows: "calm", mouth: "grin", backdrop: BLUE, jowls: 9 },
  seamstress: { brows: "kind", mouth: "smile", backdrop: PLUM },
  playwright: { brows: "kind", mouth: "flat", backdrop: AMBER },
  dancer: { brows: "calm", mouth: "smile", backdrop: ROSE, jowls: 9 },
  stagehand: { brows: "calm", mouth: "flat", backdrop: WOOD, jowls: 11 },
  mayor: { brows: "calm", mouth: "grin", backdrop: TEAL, jowls: 11 },
  potboy: { brows: "kind", mouth: "smile", backdrop: WOOD, jowls: 9 },
  shepherd: { brows: "calm", mouth: "flat", backdrop: LEAF, isOld: true },
  charcoal_burner: { brows: "kind", mouth: "smile", backdrop: AMBER, isOld: true },
  doorkeeper: { brows: "stern", mouth: "flat", backdrop: GOLD, jowls: 11 },
  reveller: { brows: "kind", mouth: "grin", backdrop: LEAF, jowls: 11 },
  reeve: { brows: "stern", mouth: "flat", backdrop: GOLD, isOld: true },
  brewer: { brows: "calm", mouth: "grin", backdrop: WOOD, jowls: 11 },
  apothecary: { brows: "calm", mouth: "smile", backdrop: PLUM, jowls: 9 },
  bowyer: { brows: "stern", mouth: "smile", backdrop: STONE },
  beekeeper: { brows: "kind", mouth: "smile", backdrop: LEAF, jowls: 11 },
  hen_girl: { brows: "calm", mouth: "grin", backdrop: WATER, jowls: 9 },
  bellfounder: { brows: "kind", mouth: "flat", backdrop: AMBER, isOld: true },
  critic: { brows: "stern", mouth: "frown", backdrop: ROSE, jowls: 9 },
  sergeant: { brows: "stern", mouth: "flat", backdrop: AMBER, jowls: 11 },
  miller: { brows: "calm", mouth: "frown", backdrop: BLUE, jowls: 11 },
  flower_girl: { brows: "kind", mouth: "smile", backdrop: LEAF, jowls: 9 },
  surveyor: { brows: "stern", mouth: "flat", backdrop: WATER },
  angler: { brows: "calm", mouth: "flat", backdrop: WATER, isOld: true },
  usher: { brows: "calm", mouth: "flat", backdrop: COAL, jowls: 9 },
  grey_lady: { brows: "kind", mouth: "flat", backdrop: COAL, eyes: STONE, jowls: 9 },
  dowager: { brows: "stern", mouth: "smile", backdrop: PLUM, jowls: 9 },
  colonel: { brows: "stern", mouth: "flat", backdrop: TEAL },
  maestro: { brows: "stern", mouth: "grin", backdrop: RED },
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
