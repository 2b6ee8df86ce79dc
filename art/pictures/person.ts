import { Bitmap } from "../bitmap.js";
import { COAL, FAIR, GOLD, INK, LINEN, type Ramp, RED, ROSE, STONE, WOOD } from "../palette.js";
import { type Stride, type View, walkingSheet } from "./sheet.js";

/** Patterns 14 pixels wide, whose first row is 4 above the head. A missing view is the same as south. */
type Layer = { south: string; west?: string; north?: string };

const SCALP = ". . . ....333322 ...34433322 ..3433332221";
const BACK = `${SCALP} ..3333222221 ..3322222211 ..2222222211 ..2222222111`;

const HEADWEAR = {
  short: {
    south: `${SCALP} ..3322.22221 ..22.....121 ..2........1`,
    west: `${SCALP} ..3322222221 ...2...22221 ........2221 .........211 .........11`,
    north: `${BACK} ...21121111`,
  },
  long: {
    south: `${SCALP} ..3332.22221 .332.....2211 .32........11 .22........11 .22........11 .21........11 .21........11`,
    west: `${SCALP} ..3322222221 ..2....222211 .......322211 ........22211 ........22211 ........22111 .........2111`,
    north: `${BACK} .322222222111 .322222222111 .222222221111 ..2222221111 ...21.211.1`,
  },
  bald: {
    south: ". . . . . . . ..4........3 ..3........2 ..3........2",
    west: ". . . . . . . ........4433 ........3332 .........322",
    north: ". . . . . . . ..4........3 ..3433333322 ..3333333222 ...2222222",
  },
  helmet: {
    south:
      "......rr ......rr .....4332 ....443322 ...44333221 ..4433332221 .333333322211 ..2...21...1 ..2........1 ..2........1",
    west: "......rrr ......rrrr .....4332r ....443322 ...44333221 ..4433332221 .333333322211 ..2.....2221 ........2221 ........2211",
    north:
      "......rr ......rr .....4rr2 ....443322 ...44333221 ..4433332221 .333333322211 ..2222222111 ..3232322121 ..2222221111",
  },
  strawHat: { south: ". . .....4433 ....443332 ....rrrrrr .444433333322 44333333332221 .1..........1" },
  wizardHat: { south: "........32 ......3321 .....33221 ....333221 ....gggggg ..3333222221 33332222222111" },
  chefHat: { south: "....44.443 ...44444433 ...44444333 ....444332 ...44443332 ..3333333222" },
  cap: { south: ". ..........r .........rr ....3333rr ...34332r21 ..3333222221 .222222221111" },
  hood: {
    south:
      ". . ......32 ....333322 ...34333221 ..3332222221 .332111111221 .32........11 .32........11 .22........11 .22........11 ..22......11",
    west: ". . ........32 ....3333222 ...343332221 ..33322222211 ..11112222211 .......222211 .......222211 .......22211 .......22111 ......22111",
    north: `${BACK} ..2222222111 ...22222111 .....2211`,
  },
  beard: {
    south: ". . . . . . . . . . ..3.333322.2 ...333..222 ....333222 .....3222",
    west: ". . . . . . . . . . ..3333.32 ...333322 ..333222 ...322",
    north: ".",
  },
  topHat: { south: "....333221 ....343221 ....333221 ....333221 ....rrrrrr ..3333222221" },
  crown: { south: ". . ...4..44..3 ...44.43.33 ...443rr332 ...33333222" },
  bun: { south: ". ......33 .....3432 .....3221" },
  kerchief: {
    south: ". . . ....333322 ...34343322 ..3333332221 ..22222221112 ............21",
    north: ". . . ....333322 ...34343322 ..3333332221 ..2222222111 .....2321 .....2..1",
  },
  moustache: {
    south: ". . . . . . . . . . ....332.322 ....3.....2",
    west: ". . . . . . . . . . ..3332 .....2",
    north: ".",
  },
  spectacles: {
    south: ". . . . . . . ...333..333 ...3.3333.3 ...3.3..3.3",
    west: ". . . . . . . ...333 ...3.3333 ...3.3",
    north: ".",
  },
  ruff: { south: ". . . . . . . . . . . . ..4343434343 ...32323232" },
  ears: {
    south: ". . . . . . 3............2 33..........22 .32........12",
    west: ". . . . . . ...........33 .........3332 3........221 .2",
  },
  mask: {
    south: ". . . . . . . . . . ..3333222221 ...33222211 .....2211",
    west: ". . . . . . . . . . ..3332222221 ..332221 ...221",
    north: ".",
  },
  skull: {
    south: ". . . . . . . ...kk....kk ...kkk..kkk ...kkk..kkk ......kk ....k.k..k",
    west: ". . . . . . . ...kk ...kkk ...kkk ..k ...k.k.k",
    north: ".",
  },
} satisfies Record<string, Layer>;

const TOOLS = {
  spear: `.4 .4 343 .2 ${".w ".repeat(17)}`,
  staff: `. . . .gg gggg .gg ${".w ".repeat(15)}`,
  sword: `${". ".repeat(9)}.4 .4 .4 .3 .3 .3 ggg .w .w`,
};

export interface Person {
  skin?: Ramp;
  shirt: Ramp;
  legs?: Ramp;
  /** Drawn in order, over the face. */
  head: [keyof typeof HEADWEAR, Ramp][];
  robe?: boolean;
  apron?: Ramp;
  holds?: keyof typeof TOOLS;
}

const FACE = ".33333322. 3333333222 3333333322 3333333322 3333333322 3333333322 2333333221 .22222221.";
const LETTERS = { r: RED[2], g: GOLD[3], w: WOOD[2], k: INK };

function addLegs(frame: Bitmap, { legs = WOOD }: Person, view: View, stride: Stride): void {
  for (const side of [1, -1]) {
    const left = view === "west" ? 9 + side * stride * 2 : 8 + (side + 1);
    const lift = view !== "west" && side === stride ? 1 : 0;
    frame.rect(left, 21, 2, 3 - lift, legs[side > 0 ? 1 : 2]);
    frame.rect(left - (view === "west" || side < 0 ? 1 : 0), 24 - lift, 3, 1, COAL[side > 0 ? 1 : 2]);
  }
}

function addTorso(frame: Bitmap, person: Person, view: View, stride: Stride, top: number): void {
  const { shirt, skin = FAIR, apron } = person;
  const belt = { b: WOOD[0], g: view === "south" ? GOLD[3] : WOOD[0] };
  frame.pattern(7, top, "211111 333221 332221 322221 bbggbb 322211", shirt, belt);
  if (person.robe) frame.pattern(6, top + 5, ".322211 33222211 32222111", shirt);
  if (apron && view === "south") frame.pattern(8, top + 1, "3..2 4433 4433 3333 4332 3322", apron);
  const arm = (left: number, swing: number, tone: number) =>
    frame.rect(left, top + 1, 2, 3 + swing, shirt[tone]!).rect(left, top + 4 + swing, 2, 1, skin[2]);
  if (view === "west") {
    arm(9 + stride * 2, 0, 1);
  } else {
    arm(5, stride, 2);
    arm(13, -stride, 1);
  }
}

export const personSheet = (person: Person) =>
  walkingSheet((view, stride) => {
    const frame = new Bitmap(20, 26);
    const bob = Math.abs(stride);
    const skin = person.skin ?? FAIR;
    addLegs(frame, person, view, stride);
    addTorso(frame, person, view, stride, 15 + bob);
    frame.pattern(5, 7 + bob, FACE, skin);
    const features = { ...LETTERS, c: skin === FAIR ? ROSE[3] : skin[2], e: LINEN[4] };
    if (view === "south") frame.pattern(6, 11 + bob, ".k....k .k....k c......c", skin, features);
    if (view === "west") frame.pattern(6, 11 + bob, ".k .k ..c", skin, features);
    for (const [name, ramp] of person.head) {
      const layer: Layer = HEADWEAR[name];
      frame.pattern(3, 3 + bob, layer[view] ?? layer.south, ramp, LETTERS);
    }
    if (person.holds) frame.pattern(view === "north" ? 14 : 2, 3 + bob, TOOLS[person.holds], STONE, LETTERS);
    return frame;
  });
