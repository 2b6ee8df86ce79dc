// Draws every picture in the repository: npx tsx art/main.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Bitmap } from "./bitmap.js";
import { ABILITY_ICONS } from "./pictures/abilities.js";
import { CAST, STAND_INS } from "./pictures/cast.js";
import { COINS, ICONS, POUCHES, TOOL_ICONS } from "./pictures/icons.js";
import { PORTRAITS } from "./pictures/portraits.js";
import { street } from "./pictures/street.js";
import { plainTiles } from "./tiles/plain.js";
import { TILESETS } from "./tiles/sets.js";
import { shelve, tilesetFile, tilesetImage } from "./tiles/tileset.js";

const STARTER_PICTURES = ["hero_red", "hero_blue", "farmer", "rat", "cheese", "sword", "fire_bolt"];

function write(path: string, data: Buffer | string): void {
  const file = fileURLToPath(new URL(`../${path}`, import.meta.url));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, data);
}

function writePictures(folder: string, pictures: Record<string, Bitmap> | Bitmap[]): void {
  for (const [id, picture] of Object.entries(pictures)) write(`${folder}/${id}.png`, picture.toPng());
}

function writeTileset(world: string, name: keyof typeof TILESETS): void {
  const slots = shelve(TILESETS[name]);
  writePictures(`${world}/tilesets`, { [name]: tilesetImage(slots) });
  // One tile a line keeps the file short and its changes readable.
  const json = JSON.stringify(tilesetFile(name, slots)).replace(/\{"(id|name":"\w+","type":"corner)"/g, "\n$&");
  write(`${world}/tilesets/${name}.tsj`, `${json}\n`);
}

writeTileset("starter", "village");
for (const name of ["village", "landmarks", "indoors"] as const) writeTileset("content", name);

const pictures = { ...CAST, ...PORTRAITS, ...ICONS, ...ABILITY_ICONS };
writePictures("content/pictures", pictures);
writePictures("starter/pictures", Object.fromEntries(STARTER_PICTURES.map((id) => [id, pictures[id]!])));

writePictures("client-demo/src/assets", { street: street(), plain: plainTiles() });
writePictures("client-demo/src/assets/creatures", STAND_INS);
writePictures("client-demo/src/assets/items", POUCHES);
writePictures("client-demo/src/assets/tools", TOOL_ICONS);
writePictures("client-demo/src/assets/coins", COINS);
