import type { AbilityState } from "../protocol.js";

export function AbilityFacts({ ability }: { ability: AbilityState }) {
  const { name, description, target, range, sp, mp, cooldown } = ability;
  const facts = [
    sp > 0 && `${sp} SP`,
    mp > 0 && `${mp} MP`,
    target !== "self" && range > 0 && `range ${range}`,
    cooldown > 0 && `every ${cooldown} s`,
  ];
  return (
    <span class="facts">
      <b>{name}</b>
      <span>{description}</span>
      <small class="faint">{facts.filter(Boolean).join(" · ")}</small>
    </span>
  );
}
