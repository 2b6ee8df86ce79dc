import assert from "node:assert/strict";

/** Calls the live routes of the server at `url`, as one page of whoever has the token. */
export function livePage(url, token, watcher = "page") {
  async function send(route, body) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const init = body ? { method: "POST", body: JSON.stringify(body) } : {};
    const response = await fetch(`${url}/api/editor/live/${route}`, { headers, ...init });
    return response.ok ? response.json() : { status: response.status, message: await response.text() };
  }
  async function sure(route, body) {
    const reply = await send(route, body);
    assert.equal(reply.status, undefined, reply.message);
    return reply;
  }
  return {
    send,
    look: (selected, rest = {}) => sure("look", { zone: "here", watcher, selected, ...rest }),
    order: (order) => send("order", { zone: "here", watcher, ...order }),
    setClock: (time) => sure("clock", { time }),
    chat: (personality, lines, seed = "1") => sure("chat", { personality, lines, seed }),
    async fights(trial) {
      const bouts = [];
      while (bouts.length < trial.until)
        bouts.push(...(await sure("fights", { seed: "1", ...trial, from: bouts.length })).bouts);
      return bouts;
    },
  };
}

export const pageOf = async (server, name = "bea", role = "builder") =>
  livePage(server.url, await server.tokenFor(name, role));
