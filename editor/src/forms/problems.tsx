import type { KeyPath } from "../../../server/protocol/editor.js";
import { pathKey, useProblems } from "./context.js";

export function Problems({ path }: { path: KeyPath }) {
  const problems = useProblems(path);
  if (problems.length === 0) return null;
  return (
    <div class="field-problems" id={`problems:${pathKey(path)}`}>
      {problems.map(({ severity, message }) => (
        <p key={message} class={severity}>
          {message}
        </p>
      ))}
    </div>
  );
}

const LINK = /\[([^\]]+)\]\([^)]+\)/g;

/** Help is Markdown, of which only code is marked. */
export const Help = ({ text = "" }: { text?: string }) => (
  <>{text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part.replace(LINK, "$1")))}</>
);
