import { z } from "zod";
import type { Position } from "../problem.js";
import { counted, quoted, type Report } from "../report.js";
import type { Path } from "../source.js";
import { isContainer, isMapping } from "../values.js";
import type { Properties } from "./map.js";

/** A Tiled file in the shape of Tiled's JSON, whichever way it was saved. */
export interface TiledDocument {
  file: string;
  value: unknown;
  positionOf(path: Path): Position;
}

export const SAVE_AGAIN = "Correct it, or save the file again in Tiled.";

function show(value: unknown): string {
  if (value === undefined) return "missing";
  if (isContainer(value)) return Array.isArray(value) ? "a list" : "an object";
  return typeof value === "string" ? quoted(value) : String(value);
}

/** A value that knows where it stands. Parts are checked one at a time, so one that is bad hides no other. */
export class Part {
  constructor(
    readonly document: TiledDocument,
    private readonly report: Report,
    readonly value: unknown,
    private readonly place?: { parent: Part; key: string | number },
  ) {}

  get exists(): boolean {
    return this.value !== undefined;
  }

  get position(): Position {
    return this.document.positionOf(this.path);
  }

  at(key: string | number): Part {
    const value = isContainer(this.value) ? this.value[key] : undefined;
    return new Part(this.document, this.report, value, { parent: this, key });
  }

  /** The items of a list that may be absent. */
  *items(): Generator<Part> {
    if (Array.isArray(this.value)) for (let index = 0; index < this.value.length; index++) yield this.at(index);
    else if (this.exists) this.mustBe("a list");
  }

  /** The messages of the schema say what is expected, as in "a number". */
  parse<T>(schema: z.ZodType<T>): T | undefined {
    const { data, error } = schema.safeParse(this.value);
    for (const { path, message } of error?.issues ?? []) {
      path.reduce<Part>((part, key) => part.at(key as string | number), this).mustBe(message);
    }
    return data;
  }

  mustBe(expected: string, advice = SAVE_AGAIN): undefined {
    return this.error(`${this.label} must be ${expected}, but it is ${show(this.value)}. ${advice}`);
  }

  error(message: string): undefined {
    return this.report.error(this.position, message);
  }

  warn(message: string): void {
    this.report.warn(this.position, message);
  }

  private get path(): Path {
    return this.place ? [...this.place.parent.path, this.place.key] : [];
  }

  private get label(): string {
    if (!this.place) return "The file";
    const { parent, key } = this.place;
    return typeof key === "string" ? quoted(key) : `Item ${key + 1} of ${parent.label}`;
  }
}

// Each message completes "… must be", for `Part.parse`.

export const record = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, "an object");

export function wholeNumber(
  min: number,
  max: number,
  expected = `a whole number from ${counted(min)} to ${counted(max)}`,
) {
  return z.number(expected).refine((value) => Number.isInteger(value) && value >= min && value <= max, expected);
}

const FARTHEST = 1e9;
const expectedMeasure = `a number from ${counted(-FARTHEST)} to ${counted(FARTHEST)}`;

/** Bounded, so that geometry never meets an infinity. */
export const measure = z.number(expectedMeasure).min(-FARTHEST, expectedMeasure).max(FARTHEST, expectedMeasure);
export const coordinate = wholeNumber(-FARTHEST, FARTHEST);
export const count = wholeNumber(0, FARTHEST);
export const positiveCount = wholeNumber(1, FARTHEST);
export const text = z.string("text");
export const flag = z.boolean("true or false");

const propertySchema = record({ name: text, value: z.unknown().optional() });

/** Tiled before 1.2 wrote an object where it now writes a list. */
export function readProperties(part: Part): Properties {
  const properties: Properties = new Map();
  if (isMapping(part.value)) {
    for (const [name, value] of Object.entries(part.value)) properties.set(name.toLowerCase(), value);
  } else if (part.value !== null) {
    for (const item of part.items()) {
      const property = item.parse(propertySchema);
      if (property) properties.set(property.name.toLowerCase(), property.value);
    }
  }
  return properties;
}
