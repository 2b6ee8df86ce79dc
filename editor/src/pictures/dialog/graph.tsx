import { useMemo, useRef, useState } from "preact/hooks";
import type { FileProblem } from "../../../../server/protocol/editor.js";
import { useRemembered } from "../../controls/use-remembered.js";
import type { ViewProps } from "../../draft.js";
import { takeArrow } from "../drag.js";
import type { Area } from "../map-camera.js";
import { problemsUnder } from "../values.js";
import { type Card, cardToward, curveThrough, type Link, layOut } from "./layout.js";
import "./graph.css";

const ZOOMS = [0.5, 0.75, 1];

const placed = ({ x, y, width, height }: Area) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** The checker decides what is a dead end, so the graph and `populace check` agree. */
const faultOf = ({ message, severity }: FileProblem) =>
  message.includes("cannot be reached") ? "unreachable" : message.includes("is a dead end") ? "dead end" : severity;

const LinkText = ({ text, hasCondition, hasActions }: Link) => (
  <span>
    {hasCondition && <b>if</b>}
    {hasActions && <b class="does">do</b>}
    {text}
  </span>
);

export function DialogGraph({ draft, open }: ViewProps) {
  const { cards, arrows, width, height } = useMemo(() => layOut(draft.value), [draft.value]);
  const [lit, setLit] = useState<string>();
  const [zoom, setZoom] = useRemembered<number>(`zoom of ${draft.file}`, height > 800 || width > 1100 ? 0.75 : 1);
  const buttons = useRef(new Map<string, HTMLButtonElement | null>()).current;
  const problemsOf = ({ name }: Card) => problemsUnder(draft, ["nodes", name]);
  const faulty = cards.filter((card) => problemsOf(card).length > 0);
  const lighting = (from: string) => (from === lit ? "lit" : "");

  const drawCard = (card: Card) => {
    const { name, line, otherLines, isStart, isEnd, exits, box } = card;
    const [problem] = problemsOf(card);
    return (
      <div key={name} class={`dialog-node ${isStart ? "start" : ""} ${problem?.severity ?? ""}`} style={placed(box)}>
        <button
          type="button"
          class="dialog-line"
          ref={(button) => void buttons.set(name, button)}
          title={problem?.message ?? line}
          onFocus={() => setLit(name)}
          onPointerEnter={() => setLit(name)}
          onClick={() => open(draft.file, ["nodes", name])}
          onKeyDown={(event) => {
            const step = takeArrow(event);
            const next = step && cardToward(step, card, cards);
            if (next) buttons.get(next.name)?.focus();
          }}
        >
          <span class="row">
            <strong class="grow">{name}</strong>
            {otherLines > 0 && <span class="badge">{otherLines + 1} lines</span>}
            {isStart && <span class="badge good">start</span>}
            {isEnd && <span class="badge">end</span>}
            {problem && <span class={`badge ${problem.severity}`}>{faultOf(problem)}</span>}
          </span>
          <span class="dialog-say">{line}</span>
        </button>
        {exits.map((exit) => (
          <button
            type="button"
            key={exit.path.join()}
            class="dialog-exit"
            title={exit.text}
            onClick={() => open(draft.file, exit.path)}
          >
            <LinkText {...exit} />
            <i class={exit.outcome === "no such node" ? "missing" : ""}>{exit.outcome}</i>
          </button>
        ))}
      </div>
    );
  };

  return (
    <div class="picture">
      <div class="row wrapping">
        <p class="muted grow">Click a node or a choice to edit it. Arrow keys move between nodes.</p>
        {faulty.map((card) => (
          <button
            type="button"
            key={card.name}
            class={`badge ${problemsOf(card)[0]!.severity}`}
            onClick={() => buttons.get(card.name)?.focus()}
          >
            {card.name}: {faultOf(problemsOf(card)[0]!)}
          </button>
        ))}
        {ZOOMS.map((each) => (
          <button type="button" key={each} aria-pressed={each === zoom} onClick={() => setZoom(each)}>
            {each * 100}%
          </button>
        ))}
      </div>
      <div class="dialog-graph">
        <div style={{ width: `${width}px`, height: `${height}px`, zoom: `${zoom}` }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker
              id="dialog-arrow"
              viewBox="0 0 10 10"
              refX={9}
              refY={5}
              markerWidth={10}
              markerHeight={10}
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0,1 L10,5 L0,9z" />
            </marker>
            {arrows.map(({ path, points, from, hasCondition }) => (
              <path
                key={path.join()}
                class={`${lighting(from)} ${hasCondition ? "conditional" : ""}`}
                d={curveThrough(points)}
              />
            ))}
          </svg>
          {cards.map(drawCard)}
          {arrows.map((arrow) => (
            <div key={arrow.path.join()} class={`dialog-choice ${lighting(arrow.from)}`} style={placed(arrow.box)}>
              <button
                type="button"
                title={`${arrow.from} → ${arrow.to}: ${arrow.text}`}
                onClick={() => open(draft.file, arrow.path)}
              >
                <LinkText {...arrow} />
              </button>
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
