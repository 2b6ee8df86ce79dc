import { useState } from "preact/hooks";
import { holds } from "../../../../client-demo/src/world/geometry.js";
import type { Catalog } from "../../../../server/protocol/editor.js";
import type { NpcLocation } from "../../../../server/protocol/editor-pictures.js";
import { MapView, useMapFrame } from "../map-view.js";
import { Sprite } from "../sprite.js";
import { pointsOf, Token } from "../token.js";

const MAX_MAPS = 3;
const MAX_LISTED = 100;
const MAX_SHOWN = 400;
/** With more people than this on a map, their names would hide them. */
const MAX_NAMED = 12;

function People({ people, chosen }: { people: NpcLocation[]; chosen?: NpcLocation }) {
  const { shown } = useMapFrame();
  const seen = people.filter((person) => holds(shown, person, 1)).slice(0, MAX_SHOWN);
  return (
    <>
      {seen.toReversed().map((person) => (
        <g key={person.who} class={`person ${person === chosen ? "chosen" : ""}`} data-who={person.who}>
          <title>{`${person.name}, ${person.why}`}</title>
          <polyline points={pointsOf([person, ...person.ahead.map(([x, y]) => ({ x, y }))])} />
          <Token
            at={person}
            look={person}
            caption={person === chosen || seen.length <= MAX_NAMED ? person.name : undefined}
          />
        </g>
      ))}
    </>
  );
}

interface EveryoneProps {
  people: NpcLocation[];
  catalog: Catalog;
  /** The zones to show, as far as there is room. */
  zones: string[];
  /** The NPC to pick out at first. */
  npc?: string;
}

/** Everyone who is a person, on the maps and in a list. */
export function Everyone({ people, catalog, zones, npc }: EveryoneProps) {
  const [who, setWho] = useState<string>();
  const chosen = people.find((person) => (who ? person.who === who : person.npc === npc));
  const usual = zones.slice(0, MAX_MAPS);
  const shown = !chosen || usual.includes(chosen.zone) ? usual : [...usual.slice(0, MAX_MAPS - 1), chosen.zone];
  const ordered = people.toSorted((one, other) => Number(other.npc === npc) - Number(one.npc === npc));
  const titleOf = (zone: string) => catalog.files.find(({ kind, id }) => kind === "zone" && id === zone)?.name ?? zone;
  return (
    <div class="map-and-panel">
      <div class="day-maps">
        {shown.map((zone) => (
          <div key={zone}>
            <MapView zone={zone} reveal={chosen?.zone === zone ? chosen : undefined}>
              <People people={ordered.filter((person) => person.zone === zone)} chosen={chosen} />
            </MapView>
            <span class="badge">{titleOf(zone)}</span>
          </div>
        ))}
      </div>
      <aside class="card whereabouts" aria-label="Where everyone is">
        {ordered.slice(0, MAX_LISTED).map((person) => (
          <button type="button" key={person.who} aria-pressed={person === chosen} onClick={() => setWho(person.who)}>
            <Sprite look={person} />
            <span>
              <strong>{person.name}</strong> in {person.zone} at {person.x}, {person.y}
              <span class="muted">{person.why}</span>
            </span>
          </button>
        ))}
        {people.length > MAX_LISTED && <p class="muted small">And {people.length - MAX_LISTED} more.</p>}
        {people.length === 0 && <p class="empty">Nobody has a routine yet.</p>}
      </aside>
    </div>
  );
}
