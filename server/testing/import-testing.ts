import { late } from "../host/late-imports.js";

/** It is an optional peer, so a game's bundler must not meet its name in any module that a server imports. */
export const importTesting = late("@colyseus/testing", () => import("@colyseus/testing"));
