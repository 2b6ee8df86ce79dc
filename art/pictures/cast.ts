import type { Bitmap } from "../bitmap.js";
import {
  AMBER,
  BLUE,
  COAL,
  GOLD,
  GRASS,
  LEAF,
  LINEN,
  MOSS,
  PINE,
  PLUM,
  RED,
  ROSE,
  STONE,
  TAN,
  TEAL,
  WATER,
  WOOD,
} from "../palette.js";
import { type Beast, beastSheet } from "./beast.js";
import { CAT, critterSheet, DOG, HEN, RAT, slimeSheet } from "./critters.js";
import { type Person, personSheet } from "./person.js";
import { trollSheet } from "./troll.js";

// biome-ignore format: a table
export const PEOPLE: Record<string, Person> = {
  hero_red: { shirt: RED, head: [["short", WOOD]] },
  hero_blue: { shirt: BLUE, head: [["long", GOLD]] },
  hero_teal: { shirt: TEAL, skin: TAN, head: [["short", COAL]] },
  hero_plum: { shirt: PLUM, head: [["long", AMBER]] },
  alfred: { shirt: TEAL, legs: COAL, head: [["bald", STONE], ["beard", STONE]] },
  guard: { shirt: BLUE, legs: STONE, apron: STONE, head: [["helmet", STONE]], holds: "spear" },
  innkeeper: { shirt: RED, robe: true, apron: LINEN, head: [["long", WOOD]] },
  smith: { shirt: COAL, apron: WOOD, head: [["short", RED], ["beard", RED]] },
  baker: { shirt: AMBER, apron: LINEN, head: [["short", AMBER], ["chefHat", LINEN]] },
  farmer: { shirt: LEAF, apron: BLUE, legs: BLUE, head: [["short", WOOD], ["strawHat", GOLD]] },
  grocer: { shirt: GOLD, skin: TAN, robe: true, head: [["long", COAL]] },
  sage: { shirt: PLUM, robe: true, head: [["long", STONE], ["wizardHat", PLUM]], holds: "staff" },
  child: { shirt: ROSE, robe: true, head: [["long", AMBER]] },
  ranger: { shirt: LEAF, head: [["long", WOOD], ["cap", LEAF]] },
  woodcutter: { shirt: RED, skin: TAN, legs: COAL, apron: WOOD, head: [["long", COAL], ["cap", WOOD]] },
  pedlar: { shirt: AMBER, robe: true, head: [["beard", COAL], ["hood", TEAL]], holds: "staff" },
  fiddler: { shirt: PLUM, legs: TEAL, head: [["short", GOLD], ["cap", RED]] },
  night_watch: { shirt: COAL, legs: STONE, apron: BLUE, head: [["beard", STONE], ["helmet", STONE]], holds: "staff" },
  bandit: { shirt: COAL, legs: COAL, head: [["hood", COAL], ["mask", RED]], holds: "sword" },
  goblin: { shirt: WOOD, skin: GRASS, head: [["ears", GRASS]], holds: "spear" },
  goblin_archer: { shirt: RED, skin: GRASS, head: [["ears", GRASS], ["cap", WOOD]] },
  goblin_shaman: { shirt: PLUM, skin: GRASS, robe: true, head: [["ears", GRASS], ["cap", ROSE]], holds: "staff" },
  kobold: { shirt: STONE, skin: AMBER, legs: AMBER, head: [["ears", AMBER]] },
  sentry: { shirt: RED, legs: STONE, apron: STONE, head: [["long", GOLD], ["helmet", STONE]], holds: "spear" },
  captain: { shirt: BLUE, legs: STONE, apron: GOLD, head: [["beard", WOOD], ["helmet", GOLD]], holds: "sword" },
  othertown_guard: { shirt: LEAF, skin: TAN, legs: STONE, apron: GOLD, head: [["helmet", COAL]], holds: "spear" },
  zombie: { shirt: WOOD, skin: TEAL, legs: COAL, head: [["bald", COAL]] },
  sexton: { shirt: PLUM, skin: LINEN, robe: true, head: [["skull", LINEN], ["hood", PLUM]], holds: "staff" },
  skeleton: { shirt: STONE, skin: LINEN, legs: LINEN, head: [["skull", LINEN]], holds: "sword" },
  manager: { shirt: PLUM, robe: true, head: [["long", STONE], ["bun", STONE], ["ruff", GOLD]] },
  prompter: { shirt: STONE, legs: COAL, head: [["short", WOOD], ["spectacles", GOLD]] },
  soprano: { shirt: ROSE, robe: true, skin: TAN, head: [["long", COAL], ["crown", GOLD]] },
  tragedian: { shirt: RED, legs: COAL, head: [["short", COAL], ["moustache", COAL], ["ruff", LINEN]] },
  lamplighter: { shirt: AMBER, legs: COAL, holds: "staff", head: [["short", RED], ["topHat", COAL]] },
  seamstress: { shirt: TEAL, robe: true, apron: ROSE, head: [["short", AMBER], ["bun", AMBER], ["spectacles", STONE]] },
  playwright: { shirt: COAL, legs: PLUM, head: [["bald", WOOD], ["moustache", WOOD], ["ruff", LINEN]] },
  dancer: { shirt: LINEN, robe: true, head: [["short", GOLD], ["bun", GOLD]] },
  stagehand: { shirt: BLUE, skin: TAN, legs: COAL, head: [["beard", COAL], ["kerchief", RED]] },
  mayor: { shirt: RED, legs: COAL, apron: GOLD, head: [["bald", STONE], ["moustache", STONE], ["topHat", BLUE]] },
  potboy: { shirt: LEAF, apron: LINEN, head: [["short", AMBER]] },
  shepherd: { shirt: WOOD, robe: true, holds: "staff", head: [["long", STONE], ["kerchief", BLUE]] },
  charcoal_burner: { shirt: COAL, skin: TAN, apron: WOOD, head: [["short", COAL], ["beard", COAL]] },
  doorkeeper: { shirt: WOOD, legs: COAL, head: [["bald", COAL], ["moustache", COAL]] },
  reveller: { shirt: ROSE, legs: TEAL, head: [["short", RED], ["strawHat", LINEN]] },
  reeve: { shirt: LEAF, robe: true, skin: TAN, holds: "staff", head: [["short", STONE], ["bun", STONE], ["ruff", LINEN]] },
  brewer: { shirt: LEAF, robe: true, apron: LINEN, head: [["long", GOLD], ["bun", GOLD]] },
  apothecary: { shirt: TEAL, robe: true, skin: TAN, head: [["long", COAL], ["spectacles", GOLD]] },
  bowyer: { shirt: LEAF, apron: WOOD, head: [["short", RED], ["kerchief", LEAF]] },
  beekeeper: { shirt: GOLD, legs: COAL, head: [["beard", AMBER], ["strawHat", LINEN]] },
  hen_girl: { shirt: GOLD, robe: true, skin: TAN, head: [["long", WOOD], ["kerchief", ROSE]] },
  bellfounder: { shirt: STONE, apron: WOOD, skin: TAN, head: [["bald", LINEN], ["beard", LINEN], ["spectacles", COAL]] },
  critic: { shirt: PINE, legs: COAL, head: [["short", STONE], ["spectacles", GOLD], ["topHat", PINE]] },
  sergeant: { shirt: LEAF, legs: STONE, apron: GOLD, holds: "sword", head: [["moustache", RED], ["helmet", COAL]] },
  miller: { shirt: LINEN, legs: WOOD, head: [["short", LINEN], ["moustache", LINEN], ["cap", LEAF]] },
  flower_girl: { shirt: BLUE, robe: true, apron: LINEN, head: [["long", RED]] },
  surveyor: { shirt: LEAF, legs: COAL, holds: "staff", head: [["long", WOOD], ["spectacles", STONE], ["cap", GOLD]] },
  angler: { shirt: TEAL, legs: BLUE, skin: TAN, head: [["beard", STONE], ["strawHat", LEAF]] },
  usher: { shirt: RED, skin: LINEN, legs: COAL, apron: GOLD, head: [["skull", LINEN], ["cap", RED]] },
  grey_lady: { shirt: STONE, skin: WATER, legs: STONE, robe: true, head: [["long", LINEN], ["ruff", STONE]] },
  dowager: { shirt: BLUE, skin: LINEN, robe: true, head: [["skull", LINEN], ["long", STONE], ["crown", STONE]] },
  colonel: { shirt: RED, skin: LINEN, legs: LINEN, head: [["skull", LINEN], ["moustache", STONE], ["topHat", COAL]] },
  spectator: { shirt: STONE, skin: LINEN, robe: true, head: [["skull", LINEN], ["ruff", GOLD]] },
  maestro: { shirt: PLUM, skin: LINEN, robe: true, apron: RED, holds: "sword", head: [["skull", LINEN], ["ruff", RED], ["crown", GOLD]] },
  groundling: { shirt: WOOD, skin: LINEN, legs: LINEN, head: [["skull", LINEN]] },
  chorister: { shirt: LINEN, skin: LINEN, robe: true, head: [["skull", LINEN], ["ruff", RED]] },
  hedge_wizard: { shirt: MOSS, robe: true, holds: "staff", head: [["long", RED], ["wizardHat", COAL]] },
  poacher: { shirt: MOSS, legs: COAL, head: [["beard", WOOD], ["hood", WOOD]] },
  ruffian: { shirt: WOOD, legs: COAL, head: [["short", COAL], ["kerchief", STONE]] },
};

const WOLF: Beast = {
  fur: STONE,
  length: 7,
  girth: 4,
  legs: 4,
  head: 4,
  neck: 3,
  snout: ". 03333 .4444 ..22",
  ear: ".2 22 21 21",
  tail: "...34 .2333 2222 21",
  eyes: RED[2],
};

// biome-ignore format: a table
const BEASTS: Record<string, Beast> = {
  sheep: { fur: LINEN, face: COAL, length: 7, girth: 5, legs: 2, head: 3, neck: 2, snout: ". 32 22", ear: "aa. a22", tail: "33 32", eyes: LINEN[4] },
  rabbit: { fur: LINEN, length: 4, girth: 3, legs: 1, head: 3, neck: 3, snout: ". p4", ear: ".3 3p 3p 3p 33", tail: "ww ww" },
  deer: { fur: TAN, length: 7, girth: 4, legs: 5, head: 3, neck: 7, snout: ". 0333 .444", ear: "a..a a.a .aa.a .aaa a 233", tail: ".w ww 3" },
  wolf: WOLF,
  alpha_wolf: { ...WOLF, fur: COAL, girth: 5, legs: 5, eyes: GOLD[4] },
  boar: { fur: WOOD, length: 8, girth: 5, legs: 2, head: 4, neck: 0, snout: ".w pw22 p2w2 .111", ear: ".1 11 11", tail: ".1 1 1" },
};

const mapValues = <Value>(table: Record<string, Value>, draw: (value: Value) => Bitmap) =>
  Object.fromEntries(Object.entries(table).map(([id, value]) => [id, draw(value)]));

/** The walking sheets of the demo world, by picture id. */
export const CAST: Record<string, Bitmap> = {
  ...mapValues(PEOPLE, personSheet),
  ...mapValues(BEASTS, beastSheet),
  hen: critterSheet(HEN, LINEN, GOLD[2]),
  rat: critterSheet(RAT, STONE, ROSE[2]),
  cat: critterSheet(CAT, AMBER, AMBER[4]),
  dog: critterSheet(DOG, WOOD, WOOD[3]),
  troll: trollSheet(),
  slime: slimeSheet(TEAL),
};

/** What the browser game draws for a creature with no picture. */
export const STAND_INS = [RED, BLUE, TEAL, GOLD, PLUM, LEAF, ROSE, AMBER].map((shirt, index) =>
  personSheet({
    shirt,
    skin: index % 3 === 2 ? TAN : undefined,
    robe: index % 4 === 1,
    head: [[index % 2 ? "long" : "short", [WOOD, GOLD, COAL, AMBER, STONE][index % 5]!]],
  }),
);
