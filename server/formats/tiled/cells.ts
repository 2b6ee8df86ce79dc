import { z } from "zod";
import { fromBase64 as decodeBase64, gunzipSync, inflateSync } from "../platform.js";
import { counted, quoted } from "../report.js";
import { inRanges, type Steps } from "../steps.js";
import { MAX_GID } from "./map.js";
import { type Part, record, SAVE_AGAIN } from "./part.js";
import { EncodedCells } from "./tmx-shape.js";
import { unzstd } from "./zstd.js";

const BYTES_PER_CELL = 4;
const UNPACKERS = { zlib: inflateSync, gzip: gunzipSync };
const CELLS_PER_STEP = 2 ** 16;

export const formatSchema = record({
  encoding: z.enum(["csv", "base64"], "csv or base64").optional(),
  compression: z.enum(["", "zlib", "gzip", "zstd"], "zlib, gzip or zstd").optional(),
});

type Format = z.infer<typeof formatSchema>;

export interface Size {
  width: number;
  height: number;
}

/** The gids of a layer or chunk, in any of Tiled's encodings. */
export function* readCells(data: Part, format: Format, size: Size): Steps<Uint32Array | undefined> {
  if (Array.isArray(data.value)) return yield* fromList(data, data.value, size);
  const text = data.value instanceof EncodedCells ? data.value.text : data.value;
  if (typeof text !== "string") return data.mustBe("a list of tiles or encoded text");
  return yield* format.encoding === "csv" ? fromCsv(data, text, size) : fromBase64(data, text, format, size);
}

function wrongLength(data: Part, found: string, { width, height }: Size): undefined {
  const needed = `${width} × ${height} needs ${counted(width * height)}`;
  return data.error(`The layer data holds ${found} tiles, but its size of ${needed}. ${SAVE_AGAIN}`);
}

function badCell(place: Part, index: number, written: string, { width }: Size): undefined {
  const cell = `column ${(index % width) + 1}, row ${Math.floor(index / width) + 1}`;
  const rule = `must be a whole number from 0 to ${counted(MAX_GID)}`;
  return place.error(`The tile in ${cell} ${rule}, but it is ${quoted(written)}. ${SAVE_AGAIN}`);
}

function* fromList(data: Part, list: unknown[], size: Size): Steps<Uint32Array | undefined> {
  if (list.length !== size.width * size.height) return wrongLength(data, counted(list.length), size);
  const gids = new Uint32Array(list.length);
  for (let index = 0; index < list.length; index++) {
    const gid = list[index];
    if (typeof gid !== "number" || gid >>> 0 !== gid) {
      return badCell(data.at(index), index, typeof gid === "string" ? gid : JSON.stringify(gid), size);
    }
    gids[index] = gid;
    if (index % CELLS_PER_STEP === 0) yield;
  }
  return gids;
}

const ZERO = 48;
const COMMA = 44;
const SPACE = 32;

/** Digit by digit, because splitting would make a string of each of millions of cells. */
function* fromCsv(data: Part, text: string, size: Size): Steps<Uint32Array | undefined> {
  const gids = new Uint32Array(size.width * size.height);
  let found = 0;
  let at = 0;
  while (text.charCodeAt(at) <= SPACE) at++;
  while (at < text.length) {
    const start = at;
    let gid = 0;
    for (let digit = text.charCodeAt(at) - ZERO; digit >= 0 && digit <= 9; digit = text.charCodeAt(++at) - ZERO) {
      gid = gid * 10 + digit;
    }
    const hasDigits = at > start;
    while (text.charCodeAt(at) <= SPACE) at++;
    if (!hasDigits || gid > MAX_GID || (at < text.length && text.charCodeAt(at++) !== COMMA)) {
      return badCell(data, found, text.slice(start, start + 50).split(",")[0]!, size);
    }
    gids[found++] = gid;
    if (found % CELLS_PER_STEP === 0) yield;
    while (text.charCodeAt(at) <= SPACE) at++;
  }
  return found === gids.length ? gids : wrongLength(data, counted(found), size);
}

function* fromBase64(data: Part, text: string, { compression }: Format, size: Size): Steps<Uint32Array | undefined> {
  // Decoding would skip such a character in silence.
  const stray = /[^A-Za-z0-9+/=\s]/.exec(text);
  if (stray) return data.error(`The layer data is not base64: it holds ${quoted(stray[0])}. ${SAVE_AGAIN}`);
  const gids = new Uint32Array(size.width * size.height);
  yield;
  let bytes = decodeBase64(text);
  yield;
  const maxOutputLength = gids.byteLength || 1;
  try {
    if (compression === "zstd") bytes = yield* unzstd(bytes, maxOutputLength);
    else if (compression) bytes = UNPACKERS[compression](bytes, { maxOutputLength });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") return wrongLength(data, `more than ${counted(gids.length)}`, size);
    const cause = error instanceof RangeError ? "it is cut short or damaged" : message;
    return data.error(`The layer data cannot be unpacked as ${compression}: ${cause}. ${SAVE_AGAIN}`);
  }
  if (bytes.length !== gids.byteLength) return wrongLength(data, counted(bytes.length / BYTES_PER_CELL), size);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  yield* inRanges(gids.length, (start, end) => {
    for (let index = start; index < end; index++) gids[index] = view.getUint32(index * BYTES_PER_CELL, true);
  });
  return gids;
}
