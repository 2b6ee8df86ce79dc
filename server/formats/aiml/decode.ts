import { startOf } from "../problem.js";
import { quoted, type Report } from "../report.js";
import { Source } from "../source.js";

const MARKS = {
  "\xef\xbb\xbf": "UTF-8",
  "\xff\xfe": "UTF-16LE",
  "\xfe\xff": "UTF-16BE",
  "<\0": "UTF-16LE",
  "\0<": "UTF-16BE",
};

function encodingOf(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  const marked = Object.entries(MARKS).find(([mark]) => head.startsWith(mark))?.[1];
  const declared = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)/.exec(head)?.[1];
  // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
  return marked ?? (declared && !/^utf-?16/i.test(declared) ? declared : "UTF-8");
}

const PIECE_BYTES = 2 ** 13;

// Node reads Windows-1252 as Latin-1 unless it streams, so this also keeps the euro sign and curly quotes.
function* piecesOf(bytes: Uint8Array, encoding: string, fatal: boolean): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal });
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield decoder.decode(bytes.subarray(start, start + PIECE_BYTES), { stream: true });
  }
  if (decoder.encoding !== "windows-1252") yield decoder.decode();
}

/** For a message about a file, whose bytes may be wrong anywhere. */
export const decodeLoosely = (file: string, bytes: Uint8Array) =>
  new Source(file, [...piecesOf(bytes, encodingOf(bytes), false)].join(""));

/** A file's text, in the encoding that its byte-order mark or XML declaration names, or else UTF-8. */
export function* decodeInPieces(file: string, bytes: Uint8Array, report: Report): Generator<string> {
  const encoding = encodingOf(bytes);
  try {
    yield* piecesOf(bytes, encoding, true);
  } catch (error) {
    if (error instanceof RangeError) {
      report.abandonFile(
        startOf(file),
        `The encoding ${quoted(encoding)} is unknown. Save the file as UTF-8, and name that.`,
      );
    }
    const source = decodeLoosely(file, bytes);
    const advice = /\.aiml$/i.test(file)
      ? "Save it as UTF-8, or name its encoding in <?xml … ?>."
      : "Save it as UTF-8.";
    const position = source.positionAt(Math.max(0, source.text.indexOf("\ufffd")));
    report.abandonFile(position, `This is not ${encoding} text. ${advice}`);
  }
}

export const decode = (file: string, bytes: Uint8Array, report: Report) =>
  new Source(file, [...decodeInPieces(file, bytes, report)].join(""));
