import { iconUrl } from "../pictures.js";
import type { BagState, SheetState } from "../protocol.js";
import { AbilityFacts } from "./ability-facts.js";
import { ItemRow, type Run } from "./item-row.js";
import { Meter } from "./meter.js";

const Numbers = ({ title, table }: { title: string; table: SheetState["skills"] }) => (
  <div>
    <h3>{title}</h3>
    {[...table.entries()].map(([name, value]) => (
      <p key={name} class="number">
        {name} <b>{value}</b>
      </p>
    ))}
  </div>
);

function Slot({ slot, bag, run }: { slot: string; bag: BagState; run: Run }) {
  const [id, item] = [...bag.items.entries()].find(([, item]) => item.equipped && item.slot === slot) ?? [];
  return (
    <div class="slot">
      <span class="faint">{slot}</span>
      <ul>
        {id && item ? (
          <ItemRow stack={{ id, item, count: 1, equipped: id }} coinValues={bag.coinValues} run={run} />
        ) : (
          <li class="faint">–</li>
        )}
      </ul>
    </div>
  );
}

export const CharacterPanel = ({ sheet, bag, run }: { sheet: SheetState; bag: BagState; run: Run }) => (
  <section class="character">
    <h2>
      {sheet.race} {sheet.className}
    </h2>
    <Meter kind="load" label="Load" value={sheet.load} most={sheet.capacity} />
    <div class="columns">
      <Numbers title="Attributes" table={sheet.attributes} />
      <Numbers title="Skills" table={sheet.skills} />
    </div>
    {sheet.slots && <h3>Equipment</h3>}
    {sheet.slots?.split("\n").map((slot) => slot && <Slot key={slot} slot={slot} bag={bag} run={run} />)}
    {sheet.abilities.size > 0 && <h3>Abilities</h3>}
    <ul>
      {[...sheet.abilities.entries()].map(([id, ability]) => (
        <li key={id} class="item">
          <img src={iconUrl(ability)} alt="" />
          <AbilityFacts ability={ability} />
        </li>
      ))}
    </ul>
  </section>
);
