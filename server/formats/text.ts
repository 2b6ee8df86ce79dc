import { TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import { FileError } from "./files.js";
import { Source } from "./source.js";

const PIECE_BYTES = 2 ** 13;
/** Far enough for an XML declaration. */
const SNIFFED_BYTES = 100;
/** `copy a+b` and some editors on Windows end a file with Ctrl-Z. */
const END_OF_FILE = "\x1a";

/**
 * A file's text, in the encoding that its byte-order mark or XML declaration names, or else UTF-8.
 * It comes in small pieces, for a reader that need not hold it all. Throws `FileError` for bytes that are not text.
 */
export function* textInPieces(file: string, bytes: Uint8Array): Generator<string> {
  const encoding = getEncoding(bytes, { defaultEncoding: "UTF-8", maxBytes: SNIFFED_BYTES });
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for (let end = PIECE_BYTES; end - PIECE_BYTES < bytes.length; end += PIECE_BYTES) {
      const isLast = end >= bytes.length;
      const piece = decoder.decode(bytes.subarray(end - PIECE_BYTES, end), { stream: !isLast });
      if (piece.includes("\0")) throw new TypeError("No text holds a zero byte.");
      yield isLast && piece.endsWith(END_OF_FILE) ? piece.slice(0, -1) : piece;
    }
  } catch {
    throw notText(file, bytes, encoding);
  }
}

export const decodeText = (file: string, bytes: Uint8Array) => [...textInPieces(file, bytes)].join("");

function notText(file: string, bytes: Uint8Array, encoding: string): FileError {
  // "replacement" stands for the few encodings that the standard names and forbids.
  const source = new Source(file, encoding === "replacement" ? "" : new TextDecoder(encoding).decode(bytes));
  const position = source.positionAt(Math.max(0, source.text.search(/[\ufffd\0]/)));
  const name = encoding === "replacement" ? "UTF-8" : encoding;
  return new FileError(`This is not ${name} text. Save the file again with the encoding UTF-8.`, position);
}
