import { useMemo } from "preact/hooks";
import { iconUrl } from "../pictures.js";
import type { AbilityState, SheetState } from "../protocol.js";
import type { Session } from "../session/session.js";
import { AbilityFacts } from "./ability-facts.js";
import { keepFocus, useCountdown, useGameKey } from "./hooks.js";

const KEYS = [..."1234567890"];
const SWEEP_STEP_MS = 50;
/** A wait this short may be the pause after any ability, and not this one's own cooldown. */
const RECOVERY_MS = 1100;

function Cooldown({ ability: { readyAt, cooldown }, now }: { ability: AbilityState; now(): number }) {
  // The two clocks differ a little, which must not make 4 seconds read as 5.
  const left = Math.min(useCountdown(readyAt, now, SWEEP_STEP_MS), Math.max(cooldown * 1000, RECOVERY_MS));
  const whole = useMemo(() => (left > RECOVERY_MS ? cooldown * 1000 : left), [readyAt]);
  if (left === 0) return null;
  return (
    <span class="cooldown" style={{ "--left": `${(100 * left) / whole}%` }}>
      {whole > RECOVERY_MS && Math.ceil(left / 1000)}
    </span>
  );
}

export function AbilityBar({ session, sheet }: { session: Session; sheet: SheetState }) {
  const { game, targeting } = session;
  const abilities = [...sheet.abilities.entries()];
  const use = (id: string, ability: AbilityState) => void session.intend(targeting.commandFor(id, ability));

  useGameKey((event) => {
    if (game.dialog) return;
    // By position, because some keyboards need shift for digits.
    const chosen = abilities[KEYS.indexOf(event.code.replace(/^(Digit|Numpad)/, ""))];
    if (chosen) use(...chosen);
    // Shift and Tab still leads to the buttons, and among them or in a panel Tab is the browser's.
    if (event.code !== "Tab" || event.shiftKey || event.target !== document.body) return;
    event.preventDefault();
    targeting.cycle();
  });

  return (
    <div class="ability-bar">
      <button
        type="button"
        class="aim"
        aria-label="Next target"
        onMouseDown={keepFocus}
        onClick={() => targeting.cycle()}
      >
        <kbd>Tab</kbd>
        <span class="tooltip panel">Select the next target, without attacking.</span>
      </button>
      {abilities.map(([id, ability], index) => (
        <button
          key={id}
          type="button"
          class={ability.sp > sheet.sp || ability.mp > sheet.mp ? "too-costly" : undefined}
          aria-label={ability.name}
          onMouseDown={keepFocus}
          onClick={() => use(id, ability)}
        >
          <img src={iconUrl(ability)} alt="" draggable={false} />
          <Cooldown ability={ability} now={game.now} />
          {KEYS[index] && <kbd>{KEYS[index]}</kbd>}
          <span class="tooltip panel">
            <AbilityFacts ability={ability} />
          </span>
        </button>
      ))}
    </div>
  );
}
