import { PNG } from "pngjs";
import { type Color, INK, type Ramp, SHADOW, shade } from "./palette.js";

/** A colour, or a function from a pixel of the shape to its colour. */
export type Paint = Color | ((x: number, y: number) => Color | undefined);

const CLEAR = "#00000000";
const channels = (color: Color) => [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2) || "ff", 16));

function blend(over: Color, under: Color): Color {
  const [top, bottom] = [channels(over), channels(under)];
  const topAlpha = top[3]! / 255;
  const bottomAlpha = (bottom[3]! / 255) * (1 - topAlpha);
  const alpha = topAlpha + bottomAlpha;
  const mixed = [0, 1, 2].map((index) => (top[index]! * topAlpha + bottom[index]! * bottomAlpha) / alpha);
  return `#${Buffer.from([...mixed, alpha * 255].map(Math.round)).toString("hex")}`;
}

/** A picture to draw on. Drawing methods clip to its edges and return it. */
export class Bitmap {
  private readonly pixels: (Color | undefined)[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  /** Equal pictures in a grid, row by row. */
  static grid(columns: number, cells: Bitmap[]): Bitmap {
    const { width, height } = cells[0]!;
    const sheet = new Bitmap(width * columns, height * Math.ceil(cells.length / columns));
    for (const [index, cell] of cells.entries()) {
      sheet.draw(cell, (index % columns) * width, Math.floor(index / columns) * height);
    }
    return sheet;
  }

  at(x: number, y: number): Color | undefined {
    return this.holds(x, y) ? this.pixels[y * this.width + x] : undefined;
  }

  dot(x: number, y: number, color: Color | undefined): this {
    if (!color || !this.holds(x, y)) return this;
    const under = this.at(x, y);
    this.pixels[y * this.width + x] = under && color.length > 7 ? blend(color, under) : color;
    return this;
  }

  rect(left: number, top: number, width: number, height: number, paint: Paint): this {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) this.dot(left + x, top + y, typeof paint === "string" ? paint : paint(x, y));
    }
    return this;
  }

  fill(paint: Paint): this {
    return this.rect(0, 0, this.width, this.height, paint);
  }

  /** A rectangle lit from the top left. */
  block(left: number, top: number, width: number, height: number, ramp: Ramp): this {
    return this.rect(left, top, width, height, (x, y) => {
      if (x === width - 1 || y === height - 1) return ramp[1];
      return x === 0 || y === 0 ? ramp[3] : ramp[2];
    });
  }

  /** A paint function is given the offset from the centre, from -1 to 1. */
  oval(centreX: number, centreY: number, radiusX: number, radiusY: number, paint: Paint): this {
    return this.fill((x, y) => {
      const [dx, dy] = [(x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY];
      if (dx * dx + dy * dy > 1) return undefined;
      return typeof paint === "string" ? paint : paint(dx, dy);
    });
  }

  /** An oval lit from the top left. */
  ball(centreX: number, centreY: number, radiusX: number, radiusY: number, ramp: Ramp): this {
    return this.oval(centreX, centreY, radiusX, radiusY, (dx, dy) => shade(ramp, 0.52 - dx * 0.1 - dy * 0.27));
  }

  /** Rows are parted by spaces. A digit is that shade of `ramp`, a letter is looked up, and a dot is clear. */
  pattern(left: number, top: number, rows: string, ramp: Ramp, letters: Record<string, Color> = {}): this {
    for (const [y, row] of rows.split(" ").entries()) {
      for (const [x, mark] of [...row].entries()) this.dot(left + x, top + y, letters[mark] ?? ramp[Number(mark)]);
    }
    return this;
  }

  draw(source: Bitmap, left = 0, top = 0): this {
    return this.rect(left, top, source.width, source.height, (x, y) => source.at(x, y));
  }

  mirrored(): Bitmap {
    return this.blank().fill((x, y) => this.at(this.width - 1 - x, y));
  }

  outlined(color: Color = INK): Bitmap {
    const touches = (x: number, y: number) =>
      this.at(x - 1, y) ?? this.at(x + 1, y) ?? this.at(x, y - 1) ?? this.at(x, y + 1);
    return this.blank().fill((x, y) => this.at(x, y) ?? (touches(x, y) && color));
  }

  /** The picture, standing on a round shadow at its bottom centre. */
  grounded(radiusX: number, radiusY = 3): Bitmap {
    return this.blank()
      .oval(this.width / 2, this.height - radiusY, radiusX, radiusY, SHADOW)
      .draw(this);
  }

  toPng(): Buffer {
    const png = new PNG({ width: this.width, height: this.height });
    for (let index = 0; index < this.width * this.height; index++) {
      png.data.set(channels(this.pixels[index] ?? CLEAR), index * 4);
    }
    return PNG.sync.write(png, { filterType: 0, deflateStrategy: 0 });
  }

  private blank(): Bitmap {
    return new Bitmap(this.width, this.height);
  }

  private holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}
