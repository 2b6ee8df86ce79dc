import type { Notice } from "../session/session.js";
import { useCountdown } from "./hooks.js";

const SHORTEST_MS = 3000;
const MS_PER_LETTER = 40;
const CHECK_MS = 250;

/** Shows a notice for as long as it takes to read. */
export function Passing({ kind, notice }: { kind: "refusal" | "headline" | "narration"; notice: Notice }) {
  const { text, detail, at } = notice;
  const lasts = SHORTEST_MS + (text.length + (detail?.length ?? 0)) * MS_PER_LETTER;
  if (useCountdown(at + lasts, () => performance.now(), CHECK_MS) === 0) return null;
  return (
    <p key={at} class={kind} style={{ "--lasts": `${lasts}ms` }}>
      {detail && <small>{detail}</small>}
      {text}
    </p>
  );
}
