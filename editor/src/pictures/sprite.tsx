import { useEffect, useState } from "preact/hooks";
import { type Look, loadImage, sheetUrl } from "../../../client-demo/src/pictures.js";
import type { Point } from "./map-camera.js";

const [COLUMNS, ROWS] = [3, 4];

/** The frame of a sheet that stands facing south. With `at`, it is on that tile of a map. */
export function Sprite({ look, at, size = 1 }: { look: Look; at?: Point; size?: number }) {
  const url = sheetUrl(look);
  const [sheet, setSheet] = useState<HTMLImageElement>();
  useEffect(() => void loadImage(url).then(setSheet), [url]);
  const [width, height] = [(sheet?.width ?? COLUMNS) / COLUMNS, (sheet?.height ?? ROWS) / ROWS];
  return (
    <svg
      class="sprite"
      aria-hidden="true"
      viewBox={`0 0 ${width} ${height}`}
      {...(at && { x: at.x + 0.5 - size / 2, y: at.y + 0.5 - size / 2, width: size, height: size })}
    >
      <svg aria-hidden="true" width={width} height={height}>
        {sheet && <image href={url} x={-width} width={sheet.width} height={sheet.height} />}
      </svg>
    </svg>
  );
}
