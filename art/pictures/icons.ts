import { Bitmap } from "../bitmap.js";
import { AMBER, BLUE, GOLD, LEAF, LINEN, PLUM, type Ramp, RED, ROSE, STONE, TEAL, WOOD } from "../palette.js";

const LETTERS = { w: WOOD[2], g: GOLD[3], b: LINEN[4], l: LEAF[3], r: RED[2] };

export function icon(rows: string, ramp: Ramp): Bitmap {
  const lines = rows.split(" ");
  const width = Math.max(...lines.map((line) => line.length));
  return new Bitmap(16, 16).pattern((16 - width) >> 1, (16 - lines.length) >> 1, rows, ramp, LETTERS).outlined();
}

const FANG = "......4433 .....44332 .....44332 ....44332 ....4432 ...4432 ..4432 44432 .222";
const POUCH = "..3.33.2 ...3322 ...gggg ..333222 .34332221 3433222211 3333222211 3332222111 .22221111";
const SHIRT = ".333...322 33433.33222 33333333221 33.33332.21 ...33332 ...33322 ...ggggg ...33322 ...32221";
const COIN = "..4443 .433332 43342321 43342321 43342321 33342321 .322221 ..1111";

export const ICONS: Record<string, Bitmap> = {
  rat_tail: icon(".......332 ......3...2 ......3 .......3 ........3 33......32 332....322 .23333322 ..22222", ROSE),
  cheese: icon(
    ".......44 ....444444 .44444444444 333333333332 331333313332 333333113332 333133333132 222222222222",
    GOLD,
  ),
  fang: icon(FANG, LINEN),
  tusk: icon(FANG, GOLD).mirrored(),
  pelt: icon(
    "33..33..22 3333333222 .33433222 ..343322 ..343322 ..333222 .33332221 3332222211 22..22..11 ....21",
    STONE,
  ),
  antler: icon("4...4 4...3..4 .3.3...3 .332..3..4 ..32.32.3 ...332232 ....3222 .....32 .....321 ......21", LINEN),
  meat: icon(".....3332 ....344322 ...3433222 ...3332221 ...3222211 ...222211 ..bb111 bbb bbb .b", RED),
  sword: icon(
    "..........44 .........443 ........443 .......443 ......443 ..g..443 ..gg443 ...gg3 ..wwgg .ww..gg gw",
    STONE,
  ),
  short_sword: icon(".......33 ......332 .....332 ..w.332 ..ww32 ...ww ..w.ww ww", STONE),
  bow: icon(
    "....33333322 ..332......b .32.......b .3.......b 32......b 3......b 3.....b 3....b 3...b 3..b 2.b 2b",
    WOOD,
  ).mirrored(),
  club: icon(".......b332 ......34322b .....b33221 .....332221 ....33221b ....3221 ...321 ..321 .321 321 21", WOOD),
  tunic: icon(SHIRT, WOOD),
  mail: icon(SHIRT.replaceAll("33", "42"), STONE),
  helmet: icon("....43 ..443322 .44333221 4433332221 4333322221 gggggggggg 32..32..21 32..32..21 32......21", STONE),
  boots: icon("..444..444 ..332..332 ..332..332 ..332..332 ..332..332 .3332.3332 3332213322 1111111111", AMBER),
  jelly: icon("...3333 ..344332 .34433222 .34333222 3333322221 3332222211 .22221111", TEAL),
  apple: icon(".....wll ....w.l .333w222 3443222221 3433222211 3332222211 3222222111 .22222111 ..21.111", RED),
  letter: icon(
    "444444444444 424444444423 442444444243 44424rr42443 4444rrrr4443 44444rr44443 444444444443 333333333333",
    LINEN,
  ),
  bell: icon("....ww ....ww ...4332 ..433322 ..433322 ..433322 .43333221 4333332221 2222221111 ....11", GOLD),
  goodnight_bell: icon(
    ".....gg ....g..g ....4332 ...443322 ..44333221 ..43333221 ..gggggggg ..43333221 .4433332221 443333322211 222222211111 .....gg",
    BLUE,
  ),
  ticket: icon("444444444444 433333b33332 .3bbb3333b2 .33333b3332 43bb33333b32 222222222222", RED),
  tonic: icon("...ww ...ww ...bb ..b..b .b4333b b443332b b433322b b333221b .b2211b ..bbbb", RED),
  posy: icon("..43.43 .432432.43 ..2l.2l432 .43l.l.l2 .32lll.l ...llll ....gg ....ll ...l.ll", ROSE),
  rapier: icon("...........4 ..........4 .........4 ........4 .......4 ......4 ..gg.4 ..g.4 ..gg.g .w.ggg g", STONE),
  medal: icon(".rr....rr ..rr..rr ...rrrr ....rr ...4433 ..443332 ..43bb32 ..43bb22 ..333222 ...2222", GOLD),
  lantern: icon("...ww ..w..w ..wwww .wwwwww .w3443w .w4bb4w .w4bb4w .w3443w .w2332w .wwwwww", GOLD),
  amulet: icon("..gggggg .g......g .g......g ..g....g ...g..g ....gg ...3442 ..334221 ..332211 ...2211 ....11", PLUM),
};

/** What the browser game draws for an item with no picture. */
export const POUCHES = [WOOD, RED, BLUE, LEAF, PLUM, LINEN].map((ramp) => icon(POUCH, ramp));

/** The buttons of the browser game's panels. */
export const TOOL_ICONS = {
  character: ICONS.helmet!,
  bag: icon(POUCH, WOOD),
  quests: icon(
    ".2333333332 .2444444442 ..4wwwww43 ..44444443 ..4wwww443 ..44444443 ..4wwwww43 ..44444rr3 .244444rr42 .2333333332",
    LINEN,
  ),
  standing: icon(
    "gggggggggg .33332222 .333gg222 .33gggg22 .333gg222 .33g32g22 .33332222 .33332222 .333..222 .33....22 .3......2",
    BLUE,
  ),
  help: icon("..44443 .4433332 .43...32 ......32 ....4332 ...432 ...32 . ...43 ...32", GOLD),
};

export const COINS = {
  copper: icon(COIN, AMBER),
  silver: icon(COIN, STONE),
  gold: icon(COIN, GOLD),
  platinum: icon(COIN, BLUE),
};
