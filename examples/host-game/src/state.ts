import { type SchemaType, schema, t } from "@colyseus/schema";
import { ZoneState } from "populace/client";

/** In pixels. */
export const TILE = 32;

export const Player = schema({ name: t.string(), x: t.number(), y: t.number(), hp: t.number(), bag: t.map("number") });
export type Player = SchemaType<typeof Player>;

export const GameState = schema({ players: t.map(Player), world: t.ref(ZoneState) });
export type GameState = SchemaType<typeof GameState>;
