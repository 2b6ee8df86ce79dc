import type { FileProblem } from "../../../server/protocol/editor.js";
import { linkTo } from "./address.js";

/** Shown on every screen for as long as the game runs earlier content than the files have. */
export function HeldBack({ errors }: { errors: FileProblem[] }) {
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
