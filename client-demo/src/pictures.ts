export interface Look {
  name: string;
  sprite?: string;
}

const CREATURES = import.meta.glob<string>("./assets/creatures/*.png", { eager: true, import: "default" });
const ITEMS = import.meta.glob<string>("./assets/items/*.png", { eager: true, import: "default" });
const COINS = import.meta.glob<string>("./assets/coins/*.png", { eager: true, import: "default" });
const TOOLS = import.meta.glob<string>("./assets/tools/*.png", { eager: true, import: "default" });

/** The built-in pictures are drawn for tiles of this size. */
export const BUILT_IN_TILE = 16;

export const STAND_IN_SHEETS = Object.values(CREATURES);

function pickByName(name: string, urls: string[]): string {
  let hash = 0;
  for (const letter of name) hash = (hash * 31 + letter.charCodeAt(0)) >>> 0;
  return urls[hash % urls.length]!;
}

let edition = 0;
let source = "";

/** In a cluster, the process that sent the page may have gone. */
export function takePicturesFrom(url: string): void {
  source = url;
}

/** A page keeps an image for as long as its address is the same, so reloaded content gets new addresses. */
export const renewPictures = () => void edition++;

/** The address of the present edition of one of the server's images. */
export const fresh = (path: string) => `${source}${path}?edition=${edition}`;

export const isStale = (url: string) => url.includes("?edition=") && !url.endsWith(`?edition=${edition}`);

export const served = (id: string) => fresh(`/api/pictures/${encodeURIComponent(id)}`);

export const standInUrl = (name: string) => pickByName(name, STAND_IN_SHEETS);

export const sheetUrl = ({ name, sprite }: Look) => (sprite ? served(sprite) : standInUrl(name));

export const iconUrl = ({ name, icon }: { name: string; icon?: string }) =>
  icon ? served(icon) : pickByName(name, Object.values(ITEMS));

export const coinUrl = (coin: string) => COINS[`./assets/coins/${coin}.png`] ?? pickByName(coin, Object.values(COINS));

export const toolUrl = (name: string) => TOOLS[`./assets/tools/${name.toLowerCase()}.png`];

/** Resolves to nothing where the picture is missing or broken. */
export function loadImage(url: string): Promise<HTMLImageElement | undefined> {
  return new Promise((resolve) => {
    const image = new Image();
    // Without this, a canvas would not give up the pixels of another process's picture.
    image.crossOrigin = "anonymous";
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = url;
  });
}
