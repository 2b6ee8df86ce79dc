export interface Limits {
  min?: number;
  max?: number;
  isWhole?: boolean;
}

type Reading = { value?: number; problem?: string };

const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
/** Thousands are set apart by one mark, and decimals by another. */
const GROUPED = /^[-+]?[1-9]\d{0,2}([ ,.'_])\d{3}(\1\d{3})*((?!\1)[.,]\d*)?$/;
/** A thousand in some countries, and one in others. A single point is always a decimal one, as in the files. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

function demandOf({ min, max, isWhole }: Limits): string {
  const from = min === undefined ? "" : max === undefined ? `, ${min} or more` : ` from ${min} to ${max}`;
  return `Type a ${isWhole ? "whole " : ""}number${from}.`;
}

/** A number as people type it, or what to type instead. */
export function readNumber(typed: string, limits: Limits = {}): Reading {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY, isWhole } = limits;
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/^[-−–]\s*/, "-");
  const asDecimal = (digits: string) => Number(digits.replace(",", "."));
  if (AMBIGUOUS.test(text))
    return { problem: `${text} could mean ${text.replace(",", "")} or ${asDecimal(text)}. Type the one you mean.` };
  const mark = PLAIN.test(text) ? "" : GROUPED.exec(text)?.[1];
  const value = mark === undefined ? Number.NaN : asDecimal(text.replaceAll(mark, ""));
  const fits = Number.isFinite(value) && value >= min && value <= max && (!isWhole || Number.isInteger(value));
  // JSON has no minus zero.
  return fits ? { value: value || 0 } : { problem: demandOf(limits) };
}
