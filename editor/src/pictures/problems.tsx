import type { FileProblem } from "../../../server/protocol/editor.js";

export const Problems = ({ problems }: { problems: readonly FileProblem[] }) => (
  <>
    {problems.map(({ message, severity }) => (
      <p key={message} class={`notice small ${severity}`}>
        {message}
      </p>
    ))}
  </>
);
