import type { FileProblem } from "../../../server/protocol/editor.js";
import type { WorkingCopy } from "./working-copy.js";

/** Drawing each line of a longer file on every key would lag. */
const MAX_MARKED_LINES = 3000;
const TOKENS = /("(?:[^"\\]|\\.)*"|\/\/.*|<[^>]*>|\b(?:\d+(?:\.\d+)?|true|false)\b)/;
const LOOKS: Record<string, string> = { '"': "text-string", "/": "text-comment", "<": "text-tag" };

const coloured = (line: string) =>
  line.split(TOKENS).map((part, index) =>
    index % 2 ? (
      <span key={index} class={LOOKS[part[0]!] ?? "text-number"}>
        {part}
      </span>
    ) : (
      part
    ),
  );

/** Waits for the page to be drawn, then puts the cursor there. */
export function focusLine({ line, column }: Pick<FileProblem, "line" | "column">): void {
  setTimeout(() => {
    const area = document.querySelector<HTMLTextAreaElement>(".text-view textarea");
    const offset = area?.value.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, column - 1) ?? 0;
    area?.setSelectionRange(offset, offset);
    area?.focus({ preventScroll: true });
    document.querySelector(`.text-view pre > :nth-child(${line})`)?.scrollIntoView({ block: "center" });
  });
}

/** A plain text area lies over a coloured copy of its text, so typing and selecting are the browser's own. */
export function TextView({ copy }: { copy: WorkingCopy }) {
  const { text, preview, saved } = copy;
  const lines = text.split(/\r?\n/);
  const isMarked = lines.length <= MAX_MARKED_LINES;
  const severityAt = (line: number) =>
    preview.problems.find((each) => each.file === saved.file && each.line === line)?.severity;
  // A text area knows only \n.
  const withLineEnds = (typed: string) => (saved.text.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed);
  return (
    <div class={`text-view ${isMarked ? "marked" : ""}`}>
      {isMarked && (
        <pre aria-hidden="true">
          {lines.map((line, index) => (
            <div key={index} class={severityAt(index + 1)}>
              {coloured(line)}
            </div>
          ))}
        </pre>
      )}
      <textarea
        aria-label="Text of the file"
        spellcheck={false}
        readOnly={copy.behind === "text"}
        value={lines.join("\n")}
        onInput={({ currentTarget }) => copy.setText(withLineEnds(currentTarget.value))}
      />
    </div>
  );
}
