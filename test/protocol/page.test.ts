import assert from "node:assert/strict";
import fc from "fast-check";
import ts from "typescript";
import { ATTACHED_MESSAGES } from "../../server/protocol/attached.js";
import { CLOSE_CODES, positionAt } from "../../server/protocol/index.js";
import * as schemas from "../../server/protocol/state.js";
import { SEEDED } from "../support/random-play.js";
import { useServers } from "../support/servers.js";
import { moduleOf, quotedIn, rowsOf, section } from "./page.js";

const sorted = (words) => [...new Set(words)].sort();

function fieldsOf(Schema) {
  const metadata = Schema[Symbol.metadata];
  const nameOf = (type) => type.name ?? type;
  const fields = [];
  for (let index = 0; metadata[index]; index++) {
    const { name, type, optional } = metadata[index];
    const described = typeof type === "string" ? type : Object.entries(type)[0].map(nameOf).join(" of ");
    fields.push([name, optional ? `${described}?` : described]);
  }
  return fields;
}

function documentedFieldsOf(name) {
  const own = rowsOf(name).flatMap(([names, type]) => quotedIn(names).map((field) => [field, type]));
  const [, base, last] = /The fields of `(\w+)` up to `(\w+)`/.exec(section(name)) ?? [];
  const inherited = base ? documentedFieldsOf(base) : [];
  return [...inherited.slice(0, inherited.findIndex(([field]) => field === last) + 1), ...own];
}

/** Events and reasons exist only as types, so the compiler lists them. */
function declaredEvents() {
  const file = "server/sim/core/events.ts";
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"] };
  const program = ts.createProgram([file, "server/sim/features/index.ts"], { ...options, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const typeNamed = (wanted) => checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === wanted));
  const keysOf = (type) =>
    sorted((type.isUnion() ? type.types : [type]).flatMap((each) => each.getProperties().map(({ name }) => name)));
  const events = typeNamed("EventFields").getProperties();
  return {
    fields: new Map(events.map((event) => [event.name, keysOf(checker.getTypeOfSymbol(event))])),
    reasons: typeNamed("Reason").types.map(({ value }) => value),
  };
}

describe("docs/protocol.md", () => {
  const serve = useServers();
  const eventsIn = (title) =>
    rowsOf(title).flatMap(([types, fields]) => quotedIn(types).map((type) => [type, sorted(quotedIn(fields))]));
  let declared;
  before(() => {
    declared = declaredEvents();
  });

  it("has every field of every schema, in order and with its type", () => {
    for (const [name, Schema] of Object.entries(schemas)) assert.deepEqual(documentedFieldsOf(name), fieldsOf(Schema));
  });

  it("has every reason, close code and field of an event", () => {
    assert.deepEqual(sorted(quotedIn(section("Refusals").split("one of:")[1])), sorted(declared.reasons));
    for (const code of Object.values(CLOSE_CODES))
      assert.match(section("Doors and lost connections"), RegExp(`${code}`));
    for (const [type, fields] of [...eventsIn("To onlookers"), ...eventsIn("To the player alone")])
      assert.deepEqual([type, fields], [type, declared.fields.get(type)]);
  });

  it("has the messages of a game's own room", () => {
    assert.deepEqual(
      rowsOf("A game's own room").flatMap(([type]) => quotedIn(type)),
      Object.values(ATTACHED_MESSAGES),
    );
  });

  it("says who is sent each type of event", async () => {
    const server = await serve({ start: [[1, 1]] });
    const [ann, bob, room] = [await server.join("ann"), await server.join("bob"), await server.room()];
    // A failure would go to the server's log, and fail the test.
    for (const type of [...declared.fields.keys()].filter((type) => type !== "failed")) {
      const fields = { isProbe: true, heardBy: ["ann", "bob"] };
      room.act(() => room.zone.kernel.events.emit(type, { id: "ann" }, fields));
    }
    await server.settle();
    const heardBy = ({ events }) => sorted(events.filter(({ isProbe }) => isProbe).map(({ type }) => type));
    const typesIn = (...titles) => sorted(titles.flatMap(eventsIn).map(([type]) => type));
    assert.deepEqual(heardBy(bob), typesIn("To onlookers"));
    assert.deepEqual(heardBy(ann), typesIn("To onlookers", "To the player alone"));
  });

  it("has every command, and every key of a zone's map", async () => {
    const server = await serve({});
    const op = await server.join("op", { role: "operator" });
    const verbOf = (usage) => usage.split(/[ ,]/)[0];
    const documented = sorted(rowsOf("Commands").flatMap(([, usages]) => quotedIn(usages).map(verbOf)));
    await op.command("help");
    const usages = op.events
      .at(-1)
      .text.replace(/^Commands: |\.$/g, "")
      .split("; ");
    assert.deepEqual(
      usages.map(verbOf).filter((verb) => !documented.includes(verb)),
      [],
    );
    for (const verb of documented) assert.notEqual((await op.command(verb)).reason, "unknown-command", verb);

    const scenery = await (await fetch(`${server.url}/api/zones/here`)).json();
    assert.deepEqual(
      sorted(rowsOf("Maps and pictures").flatMap(([keys]) => quotedIn(keys))),
      sorted(Object.keys(scenery)),
    );
  });

  it("has worked examples of walks that are right, and a decoder that agrees with the library's", async () => {
    const page = await moduleOf("Walks");
    const assertNear = (found, { x, y }) =>
      assert.ok(Math.hypot(found.x - x, found.y - y) < 0.001, `${[found.x, found.y]} is not ${[x, y]}`);
    for (const [walk, speed, time, x, y] of rowsOf("Walks"))
      assertNear(positionAt({ walk: quotedIn(walk)[0], speed: +speed }, +time), { x: +x, y: +y });

    const digits = fc.array(fc.integer({ min: 48, max: 111 }), { minLength: 7, maxLength: 30 });
    const times = fc.tuple(fc.nat(1000), fc.integer({ min: -1000, max: 8000 }));
    const property = fc.property(digits, fc.integer({ min: 1, max: 12 }), times, (codes, speed, [wraps, since]) => {
      const creature = { walk: String.fromCharCode(...codes), speed };
      const start = codes.slice(4, 7).reduce((sum, code) => sum * 64 + code - 48, 0);
      const time = Math.max(0, (wraps * 64 ** 3 + start) * 10 + since);
      assertNear(page.positionAt(creature, time), positionAt(creature, time));
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });
});
