export { ManualClock } from "./manual-clock.js";
export { type TestGame, TestServer, testServer } from "./test-server.js";
export { TestPlayer, TestWorld, testWorld } from "./test-world.js";
