import assert from "node:assert/strict";
import { calendarAt, positionAt } from "../../server/protocol/index.js";
import { useServers } from "../support/servers.js";
import { DEMO } from "../support/worlds.js";

const [FIDDLER, FARMER, PEDLAR, WOODCUTTER] = ["fiddler#1", "farmer#1", "pedlar#1", "woodcutter#1"];

describe("the demo world's people", () => {
  const serve = useServers();
  let server;
  let ann;

  beforeEach(async () => {
    server = await serve(DEMO, { seed: 1 });
    ann = await server.join("ann");
  });

  const npc = (id) => ann.room.state.npcs.get(id);
  const hour = () => calendarAt(ann.room.state, ann.now()).minute / 60;
  /** A second is a minute of the demo's day. */
  const waitTill = (time) => server.advance(((time - hour() + 24) % 24) * 60);

  function tileOf(id) {
    const { x, y } = positionAt(npc(id), ann.now());
    return [x, y];
  }

  async function waitFor(isDone) {
    for (let steps = 0; !isDone(); steps++) {
      assert.ok(steps < 480, `Still not true after two minutes: ${isDone}`);
      await server.advance(0.25);
    }
  }

  async function run(line, isDone = () => true) {
    assert.deepEqual(await ann.command(line), { ok: true }, line);
    await waitFor(isDone);
  }

  /** Everything that happens in a zone from now on, seen or not. */
  async function recordOf(zone) {
    const events = [];
    (await server.room(zone)).zone.kernel.events.on("*", (event) => events.push(event));
    return (type) => events.filter((event) => event.type === type);
  }

  /** So that a blow kills, or a guard's does not. */
  async function empower(traits) {
    const room = await server.room(ann.room.state.zone);
    room.act(() => room.zone.actor("ann").set(traits));
    await run("remove short sword");
  }

  async function bringLantern() {
    await run("approach grocer shop", () => ann.shop);
    await run("sell short sword");
    await run("buy lantern");
    await run("goto 6 22");
    await server.advance(10);
  }

  it("a newcomer finds the shopkeepers and the farmer at their posts", () => {
    const posts = { baker: [18, 20], grocer: [28, 20], smith: [31, 15], innkeeper: [18, 15], farmer: [15, 30] };
    for (const [kind, post] of Object.entries(posts)) assert.deepEqual(tileOf(`${kind}#1`), post, kind);
  });

  it("a lantern in the cherry tree waits for the fiddler, whose arrival changes his day", async () => {
    await bringLantern();
    await run("use lantern");
    await waitTill(11.5);
    assert.equal(ann.bag.coins.get("silver"), undefined);
    await waitFor(() => ann.events.some(({ who, text }) => who === FIDDLER && /^A light in the cherry/.test(text)));
    assert.equal(Math.round(hour()), 12);
    await waitFor(() => npc(FIDDLER).sign === "♪ fiddling");
    assert.deepEqual(tileOf(FIDDLER), [21, 19]);
    assert.equal(ann.bag.coins.get("silver"), 3);

    await run("goto inn", () => ann.room.state.zone === "inn");
    await waitTill(19.5);
    await waitFor(() => npc(FIDDLER).sign !== "chatting");
    assert.equal(npc(FIDDLER).sign, "♪ fiddling");
  });

  it("the fiddler waits in vain under a dark tree, and answers a lantern hung while he is there", async () => {
    await bringLantern();
    await waitTill(12.1);
    assert.equal(npc(FIDDLER).sign, "waiting for a light");
    await run("use lantern");
    await waitFor(() => npc(FIDDLER).sign === "♪ fiddling");
  });

  it("a witness to a murder fetches a guard, who comes for the culprit", async () => {
    const eventsOf = await recordOf("town");
    await empower({ damage: 1e4, toughness: 1000 });
    const sightOf = (witness) => eventsOf("witnessed").find(({ who }) => who === witness);
    const report = () => eventsOf("reported").find(({ who }) => sightOf(who).sight === "murder");
    await run("murder hob", report);
    const { who: witness, target: guard } = report();
    assert.deepEqual([sightOf(witness).target, sightOf(witness).culprit], [FARMER, "ann"]);
    assert.match(guard, /^(patrol_guard|gate_guard|captain_rick)#1$/);
    await waitFor(() => ann.dialog);
    assert.match(ann.dialog.text, /wanted for murdering Hob.* The fine is 5 gold. You cannot pay it/);
    await run("choose 2", () => eventsOf("engaged").some(({ who, target }) => who !== FARMER && target === "ann"));
    assert.equal(ann.journal.standings.get("hometown").opinion, 1500);
  });

  it("a thief whom the guards have killed is left in peace by them all, and by the smith", async () => {
    const eventsOf = await recordOf("town");
    const isWanted = () => ann.journal.warrants.has("hometown");
    await waitTill(10);
    for (let tries = 0; !isWanted() && tries < 20; tries++) {
      await ann.command("approach nell steal");
      await server.advance(5);
    }
    assert.match(ann.journal.warrants.get("hometown").crimes, /robbing Nell/);
    await waitFor(() => ann.dialog?.text.startsWith("Halt"));
    await run("bye", () => eventsOf("revived").length > 0);
    const fightsOf = () => eventsOf("engaged").filter(({ who, target }) => who === "ann" || target === "ann");
    const fights = fightsOf();
    for (const npc of ["nell", "smith", "gate_guard", "patrol_guard"]) {
      await ann.command(`approach ${npc} talk`);
      await server.advance(30);
    }
    assert.deepEqual([isWanted(), ann.journal.stances.size, fightsOf()], [false, 0, fights]);
    assert.ok(eventsOf("talked").some(({ target }) => target === "smith#1"));
  });

  it("the woodcutter's body lies unfound in the clearing, and nobody thinks the worse of her killer", async () => {
    await run("follow tamsin", () => npc(WOODCUTTER)?.sign === "chopping wood");
    assert.equal(ann.room.state.zone, "forest");
    await empower({ damage: 1e4 });
    await run("murder tamsin", () => !npc(WOODCUTTER));
    await server.advance(50);
    await server.advance(50);
    const body = [...ann.room.state.loot.values()].find(({ name }) => name === "Tamsin");
    assert.equal(body.decayed, undefined);
    assert.equal(ann.journal.standings.get("hometown").opinion, 3000);
  });

  it("the pedlar passes through the square, and can be robbed of a lantern as he sleeps", async () => {
    await waitTill(9.4);
    assert.equal(positionAt(npc(PEDLAR), ann.now()).moving, true);
    await run("goto 23 2", () => ann.room.state.zone === "forest");
    await waitTill(22);
    await run("approach pedlar steal", () => ann.bag.coins.get("silver") === 3);
    await server.advance(3);
    await run("steal from pedlar", () => [...ann.bag.items.values()].some(({ item }) => item === "lantern"));
  });

  it("the farmer fishes at the weekend", async () => {
    // With nobody there, the week costs nothing.
    await ann.leave();
    await server.advance((5 * 24 + 2) * 60);
    ann = await server.join("bob");
    assert.deepEqual([calendarAt(ann.room.state, ann.now()).weekday, npc(FARMER).sign], [5, "fishing"]);
  });
});
