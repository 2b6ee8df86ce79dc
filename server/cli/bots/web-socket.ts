import { WebSocket } from "ws";

// Node 20 has none, and the SDK cannot reconnect unless there is one before it loads.
globalThis.WebSocket ??= WebSocket as never;
