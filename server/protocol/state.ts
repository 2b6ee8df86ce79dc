import { type SchemaType, schema, t } from "@colyseus/schema";

// Optional fields cost no bytes until they are set.
const creature = () => ({
  name: t.string(),
  /** The id of a picture. */
  sprite: t.string().optional(),
  level: t.number(),
  /** From 0 to 100. */
  health: t.uint8(),
  /** Tiles a second. */
  speed: t.number(),
  /** The start tile, start time and steps. `positionAt` reads it. */
  walk: t.string(),
  /** `talking`, `fighting`, `retreating` or `ghost`. */
  status: t.string().optional(),
  /** The id of whoever it is fighting. */
  target: t.string().optional(),
});

export const NpcState = schema(
  { ...creature(), talks: t.boolean().optional(), aggressive: t.boolean().optional() },
  "NpcState",
);
export type NpcState = SchemaType<typeof NpcState>;

export const PlayerState = schema(creature(), "PlayerState");
export type PlayerState = SchemaType<typeof PlayerState>;

export const ItemState = schema(
  { item: t.string(), name: t.string(), icon: t.string().optional(), value: t.number() },
  "ItemState",
);
export type ItemState = SchemaType<typeof ItemState>;

const goods = () => ({ items: t.map(ItemState), coins: t.map("number") });

/** A body and what lies with it. Once the body has `decayed`, only its goods are left. */
export const LootState = schema(
  {
    name: t.string(),
    sprite: t.string().optional(),
    x: t.uint16(),
    y: t.uint16(),
    decayed: t.boolean().optional(),
    ...goods(),
  },
  "LootState",
);
export type LootState = SchemaType<typeof LootState>;

export const BagState = schema(goods(), "BagState");
export type BagState = SchemaType<typeof BagState>;

/** Answer with `choose NUMBER TURN`, counting the choices from 1. */
export const DialogState = schema(
  { npc: t.string(), text: t.string(), choices: t.array("string"), turn: t.number() },
  "DialogState",
);
export type DialogState = SchemaType<typeof DialogState>;

/** Creatures and loot are keyed by id. `bags` and `dialogs` hold the client's own entry and no other. */
export const ZoneState = schema(
  {
    zone: t.string(),
    npcs: t.map(NpcState).view(),
    players: t.map(PlayerState).view(),
    loot: t.map(LootState).view(),
    bags: t.map(BagState).view(),
    dialogs: t.map(DialogState).view(),
  },
  "ZoneState",
);
export type ZoneState = SchemaType<typeof ZoneState>;
