export { ManualClock, TestClock, testClock } from "./clocks.js";
export { type TestClient, TestRoom, type TestRoomOptions, testRoom } from "./test-room.js";
export { type TestGame, type TestServer, testServer } from "./test-server.js";
export { type TestPlayer, TestWorld, testWorld } from "./test-world.js";
