import assert from "node:assert/strict";
import { useDemo } from "./demo.js";

describe("the monitor in Chromium", function () {
  const { open, join, operatorPassword, server, url } = useDemo(this);

  it("lists a zone's room to the operator, and shows who is in it", async () => {
    const ann = await join("ann");
    const { roomId, clients, zone } = await server().room();
    const operator = await open("/healthz", {
      httpCredentials: { username: "operator", password: operatorPassword() },
    });
    const { page } = operator;
    const elsewhere = [];
    await page.route(
      ({ origin }) => origin !== url(),
      (route) => elsewhere.push(route.request().url()) && route.abort(),
    );
    await page.goto(`${url()}/monitor`);
    for (const text of [zone.id, roomId]) await operator.reads("[role=row]", text);
    await operator.screenshot("monitor");
    await page.getByText("Inspect").first().click();
    await operator.reads("[role=row]", clients[0].sessionId);
    await operator.screenshot("monitor-room");
    assert.deepEqual(elsewhere, []);
    operator.excuse(/fonts.googleapis.com.*Content Security Policy/s);
    await ann.reads(".connection", "Online");
  });
});
