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

function decodeAs(encoding: string, bytes: Uint8Array, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal });
  // Unless it streams, Node reads Windows-1252 as Latin-1, and loses the euro sign and the curly quotes.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
}

/** A file's text, in the encoding that its byte-order mark or XML declaration names, or else UTF-8. */
export function decode(file: string, bytes: Uint8Array, report: Report): Source {
  const encoding = encodingOf(bytes);
  try {
    return new Source(file, decodeAs(encoding, bytes, true));
  } catch (error) {
    if (error instanceof RangeError) {
      report.abandonFile(
        startOf(file),
        `The encoding ${quoted(encoding)} is unknown. Save the file as UTF-8, and name that.`,
      );
    }
    const text = decodeAs(encoding, bytes, false);
    const advice = /\.aiml$/i.test(file)
      ? "Save it as UTF-8, or name its encoding in <?xml … ?>."
      : "Save it as UTF-8.";
    const position = new Source(file, text).positionAt(Math.max(0, text.indexOf("\ufffd")));
    return report.abandonFile(position, `This is not ${encoding} text. ${advice}`);
  }
}
