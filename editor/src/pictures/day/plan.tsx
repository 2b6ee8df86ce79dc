import type { RoutineSpan } from "../../../../server/protocol/editor-pictures.js";
import { clock, span } from "./time.js";

const PHASES = { act: "At", wait: "Waits", held: "Waits", walk: "Walks to", pass: "Passes" };
const HUES = [245, 165, 28, 330, 200, 85, 285];

/** One colour for each place of a routine. */
export const hueOf = (goal: string, goals: string[]) => ({
  "--hue": `${HUES[Math.max(0, goals.indexOf(goal)) % HUES.length]}`,
});

/** A walk through several zones is one walk here. */
function joined(stretches: RoutineSpan[]): RoutineSpan[] {
  const parts: RoutineSpan[] = [];
  for (const stretch of stretches) {
    const last = parts.at(-1);
    if (last?.phase === stretch.phase && last.goal === stretch.goal) last.end = stretch.end;
    else parts.push({ ...stretch });
  }
  return parts;
}

const describe = ({ phase, goal, start, end }: RoutineSpan) =>
  `${clock(start)}–${clock(end)} ${PHASES[phase]}${phase === "wait" ? "" : ` ${goal}`}`;

interface PlanProps {
  stretches: RoutineSpan[];
  goals: string[];
  goTo(minute: number): void;
}

/** The day as the server works it out, with the walks between the entries. */
export function Plan({ stretches, goals, goTo }: PlanProps) {
  const parts = joined(stretches);
  return (
    <>
      <div class="lane">
        <span class="muted small">The day, with its walks</span>
        <div class="track">
          {parts.map((part) => (
            <div
              key={part.start}
              class={`stretch ${part.phase}`}
              title={describe(part)}
              style={{ ...span(part.start, part.end), ...hueOf(part.goal, goals) }}
            >
              <span>{part.phase === "act" ? part.goal : part.phase === "wait" && "waits"}</span>
            </div>
          ))}
        </div>
      </div>
      <div class="lane walks">
        <span />
        <div class="row wrapping">
          {parts
            .filter(({ phase }) => phase === "walk")
            .map((part) => (
              <button type="button" key={part.start} onClick={() => goTo(Math.floor((part.start + part.end) / 2))}>
                <i /> {describe(part)}
              </button>
            ))}
        </div>
      </div>
    </>
  );
}
