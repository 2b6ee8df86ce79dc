export { ManualClock } from "./manual-clock.js";
export { TestClock, testClock } from "./test-clock.js";
export { type TestClient, TestRoom, type TestRoomOptions, testRoom } from "./test-room.js";
export { type TestGame, TestServer, testServer } from "./test-server.js";
export { TestPlayer, TestWorld, testWorld } from "./test-world.js";
