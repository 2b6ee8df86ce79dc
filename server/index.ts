export type { Problem } from "./formats/problem.js";
export { createServer, type PopulaceServer, type ServerOptions } from "./host/create-server.js";
export { type Content, ContentError, loadContent } from "./loading/load-content.js";
export type { HostClock } from "./rooms/host-clock.js";
export { ZoneRoom, type ZoneRoomOptions } from "./rooms/zone-room.js";
export type { Creature } from "./sim/body/creature.js";
export type { EventType, Reason, ZoneEvent } from "./sim/kernel/events.js";
export type { Outcome } from "./sim/kernel/outcome.js";
export type { Zone } from "./sim/zone.js";
