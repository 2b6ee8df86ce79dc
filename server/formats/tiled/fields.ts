import { z } from "zod";
import { counted } from "../report.js";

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
