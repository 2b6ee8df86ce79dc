import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Scenery } from "../../../server/protocol/messages.js";
import { drag, takeArrow } from "./drag.js";
import {
  type Area,
  type Camera,
  fitted,
  type Point,
  panned,
  type Size,
  shiftToShow,
  shownBy,
  zoomed,
} from "./map-camera.js";
import { MapTiles } from "./map-tiles.js";
import "./map-view.css";

const ZOOM_STEP = 1.5;
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

export interface MapFrame {
  scenery: Scenery;
  /** Pixels to a tile. Divide by it for a size that does not change with the zoom. */
  scale: number;
  /** The part of the map that is on screen, in tiles. Leave out what is not. */
  shown: Area;
  tileAt(event: MouseEvent): Point;
}

export interface MapViewProps {
  zone: string;
  /** SVG, in which the tile (x, y) is the square from x, y to x + 1, y + 1. */
  children?: ComponentChildren;
  /** A click on the map that was not a drag, or Enter on the map itself, which means its middle. */
  onPick?(tile: Point): void;
  /** A tile to bring on screen whenever it changes. */
  reveal?: Point;
  showsBlocked?: boolean;
}

const Frame = createContext<MapFrame | undefined>(undefined);

/** For the children of a `MapView`. */
export const useMapFrame = () => useContext(Frame)!;

/** A zone's tiles, to pan and zoom. It fills its parent, which needs a height. */
export function MapView(props: MapViewProps) {
  const box = useRef<HTMLDivElement>(null);
  const [tiles, setTiles] = useState<MapTiles | Error>();
  const [screen, setScreen] = useState<Size>();
  useEffect(() => {
    let isWanted = true;
    const take = (loaded: MapTiles | Error) => isWanted && setTiles(loaded);
    setTiles(undefined);
    MapTiles.load(props.zone).then(take, take);
    return () => {
      isWanted = false;
    };
  }, [props.zone]);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setScreen(entry!.contentRect));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="map-view" ref={box}>
      {tiles instanceof MapTiles && screen?.width && screen.height ? (
        <Surface {...props} tiles={tiles} screen={screen} />
      ) : (
        <p class="map-notice">{tiles instanceof Error ? tiles.message : "Loading the map…"}</p>
      )}
    </div>
  );
}

function Surface({
  tiles,
  screen,
  children,
  onPick,
  reveal,
  showsBlocked = false,
}: MapViewProps & { tiles: MapTiles; screen: Size }) {
  const { scenery } = tiles;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [chosen, setCamera] = useState<Camera>();
  const camera = chosen ?? fitted(scenery, screen);
  const { scale } = camera;
  const shown = shownBy(camera, screen);
  const pointAt = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = canvas.current!.getBoundingClientRect();
    return { x: shown.x + (clientX - left) / scale, y: shown.y + (clientY - top) / scale };
  };
  const tileOf = ({ x, y }: Point) => ({ x: Math.floor(x), y: Math.floor(y) });
  const pick = ({ x, y }: Point) =>
    x >= 0 && y >= 0 && x < scenery.width && y < scenery.height && onPick?.(tileOf({ x, y }));
  const pan = (x: number, y: number) => setCamera(panned(camera, { x, y }, scenery));
  const zoom = (factor: number, about: Point = camera) => setCamera(zoomed(camera, factor, about, scenery, screen));

  useEffect(() => {
    let frame = 0;
    const draw = () => {
      if (!tiles.draw(canvas.current!.getContext("2d")!, shown, showsBlocked)) frame = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(frame);
  }, [tiles, camera.x, camera.y, scale, screen, showsBlocked]);
  useEffect(() => {
    const shift = reveal && shiftToShow(reveal, shown);
    if (shift?.x || shift?.y) pan(shift.x, shift.y);
  }, [reveal?.x, reveal?.y]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    const step = takeArrow(event);
    if (step) pan((step.x * shown.width) / 8, (step.y * shown.height) / 8);
    else if (ZOOM_KEYS[event.key]) zoom(ZOOM_KEYS[event.key]!);
    else if (event.key === "Enter" && event.target === event.currentTarget) pick(camera);
  };
  return (
    <>
      <canvas
        ref={canvas}
        width={Math.round(screen.width * devicePixelRatio)}
        height={Math.round(screen.height * devicePixelRatio)}
      />
      <svg
        role="application"
        aria-label={`Map of ${scenery.title}`}
        tabindex={0}
        viewBox={`${shown.x} ${shown.y} ${shown.width} ${shown.height}`}
        style={{ "--pixel": `${1 / scale}px` }}
        onKeyDown={onKeyDown}
        onPointerDown={(press) =>
          drag(press, { move: ({ x, y }) => pan(-x / scale, -y / scale), click: () => pick(pointAt(press)) })
        }
        onWheel={(event) => {
          event.preventDefault();
          zoom(ZOOM_STEP ** (-event.deltaY / 200), pointAt(event));
        }}
      >
        <Frame.Provider value={{ scenery, scale, shown, tileAt: (event) => tileOf(pointAt(event)) }}>
          {children}
        </Frame.Provider>
      </svg>
      <div class="map-zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" aria-label="Fit the map" onClick={() => setCamera(undefined)}>
          Fit
        </button>
      </div>
    </>
  );
}
