import { useEffect } from "preact/hooks";
import type { FileProblem } from "../../../server/protocol/editor.js";
import { linkTo } from "./address.js";

const RECHECK_MS = 3000;

/** Shown on every screen for as long as the game runs earlier content than the files have. */
export function HeldBack({ errors, refresh }: { errors: FileProblem[]; refresh(): void }) {
  // Someone else may mend the error.
  useEffect(() => {
    const timer = setInterval(refresh, RECHECK_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <section class="held-back notice warning" role="status" aria-label="Not in the game">
      <b>The game has not taken the latest changes. </b>
      {errors.length > 0
        ? "It takes them all once no file has an error."
        : "It could not load them. Ask the operator what the server's log says."}
      {errors.map(({ file, line, message }, index) => (
        <p key={index}>
          <a href={linkTo({ file, tab: "Text" })}>{file}</a>, line {line}: {message}
        </p>
      ))}
    </section>
  );
}
