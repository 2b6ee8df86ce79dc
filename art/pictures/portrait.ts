import { Bitmap } from "../bitmap.js";
import { COAL, FAIR, INK, LINEN, type Ramp, RED, ROSE } from "../palette.js";
import type { Person } from "./person.js";
import { HEADWEAR_CLOSE_UP, SIZE } from "./portrait-headwear.js";

/** The left brow; the right is its mirror. */
const BROWS = { calm: ". .1111 1", stern: "11 .111 ...11", kind: "...11 .111 1" };
const MOUTHS = {
  smile: "0......0 .000000 ..3333",
  grin: "00000000 .0wwww0 ..0000",
  flat: ". .000000 ..3333",
  frown: "..0000 .0....0 0......0",
  tusks: "w........w w........w ww000000ww 0........0",
};

export interface Face {
  brows: keyof typeof BROWS;
  mouth: keyof typeof MOUTHS;
  backdrop: Ramp;
  eyes?: Ramp;
  isOld?: boolean;
  /** Half the width of the head, in pixels. */
  jowls?: number;
}

const canvas = () => new Bitmap(SIZE, SIZE);

function shoulders({ shirt, apron, skin = FAIR }: Person): Bitmap {
  const body = canvas().ball(20, 42, 17, 10, shirt);
  if (apron) body.block(13, 37, 14, 4, apron).rect(13, 33, 2, 4, apron[3]).rect(25, 33, 2, 4, apron[2]);
  return body.oval(20, 32, 6, 4, shirt[0]).oval(20, 31, 4, 4, skin[1]);
}

function head(skin: Ramp, hair: Ramp, { brows, eyes = COAL, isOld, jowls = 10 }: Face): Bitmap {
  const half = canvas()
    .pattern(13, 15, BROWS[brows], hair)
    .pattern(13, 19, "kkkk wiiw wikw", skin, { k: INK, w: LINEN[4], i: eyes[2] });
  if (isOld) half.pattern(12, 22, "1 .111 . ...1 ..1", skin);
  else if (skin === FAIR) half.rect(12, 23, 3, 2, ROSE[3]);
  return canvas()
    .oval(20, 22, jowls + 2, 3, skin[1])
    .oval(20, 20, jowls, 12, (dx, dy) => skin[dx * 0.8 + dy * 0.45 > 0.62 ? 2 : 3])
    .draw(half)
    .draw(half.mirrored())
    .pattern(18, 21, "..2 .42 .421 1111", skin);
}

/** Head and shoulders, in the clothes of the person's walking sheet. */
export function portrait(person: Person, face: Face): Bitmap {
  const skin = person.skin ?? FAIR;
  const bust = canvas();
  for (const [name, ramp] of person.head) HEADWEAR_CLOSE_UP[name].behind?.(bust, ramp);
  bust.draw(shoulders(person)).draw(head(skin, person.head[0]![1], face));
  for (const [name, ramp] of person.head) bust.draw(HEADWEAR_CLOSE_UP[name].front(canvas(), ramp));
  const mouth = MOUTHS[face.mouth];
  bust.pattern(face.mouth === "tusks" ? 15 : 16, face.mouth === "tusks" ? 25 : 27, mouth, skin, {
    0: RED[0],
    3: skin[2],
    w: LINEN[4],
  });
  return canvas().fill(face.backdrop[1]).oval(20, 22, 19, 19, face.backdrop[2]).draw(bust.outlined());
}
