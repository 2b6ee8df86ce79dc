import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { Decoder, Encoder, Reflection } from "@colyseus/schema";
import { ZoneState } from "../../server/protocol/state.js";
import { blockOf, quotedIn, rowsOf } from "../protocol/page.js";
import { fromTarball, INSTALL_MS, isInstalled, run, write } from "./installs.js";

const SECTION = "Unity and other SDKs";

// As much of the Unity SDK as the generated classes name.
const SDK = `
namespace Colyseus.Schema {
  public class Schema {}
  public class MapSchema<T> {}
  public class ArraySchema<T> {}
  public class Type : System.Attribute {
    public Type(int index, string type, System.Type child = null, string primitive = null) {}
  }
}`;

const MAIN = `
class Program {
  static void Main(string[] args) {
    System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
    for (int at = 0; at < args.Length; at += 3) {
      var npc = new Populace.NpcState { walk = args[at], speed = double.Parse(args[at + 1]) };
      double x, y;
      Walk.PositionAt(npc.walk, npc.speed, double.Parse(args[at + 2]), out x, out y);
      System.Console.WriteLine("{0:0.###} {1:0.###}", x, y);
    }
  }
}`;

/** The root schema as a joining client is told of it: each field's index, name and type, and so on down. */
function reflected() {
  const reflection = new Reflection();
  new Decoder(reflection).decode(Reflection.encode(new Encoder(new ZoneState())));
  const treeOf = (wanted) =>
    [...reflection.types.find(({ id }) => id === wanted).fields].map((field, index) => {
      const child = field.childPrimitive ?? (field.referencedType >= 0 ? treeOf(field.referencedType) : undefined);
      return [index, field.name, field.type, child];
    });
  return treeOf(reflection.rootType ?? 0);
}

function generated(folder, className) {
  const source = readFileSync(`${folder}/Schema/${className}.cs`, "utf8");
  const fields = source.matchAll(
    /\.Type\((\d+), "(\w+)"(?:, typeof\(.*<(\w+)>\))?(?:, "(\w+)")?\)\]\s+public \S+ (\w+)/g,
  );
  return [...fields].map(([, index, type, childClass, primitive, name]) => [
    Number(index),
    name,
    type,
    primitive ?? (childClass && generated(folder, childClass)),
  ]);
}

describe("C# for Unity, made as docs/protocol.md says", function () {
  this.timeout(INSTALL_MS);
  let folder;
  before(async () => {
    folder = await fromTarball();
    await run(folder, "sh", "-ec", blockOf(SECTION, "sh"));
  });

  it("has the fields that the server sends, in their order and with their types", () => {
    assert.deepEqual(generated(folder, "ZoneState"), reflected());
  });

  it("compiles, and the page's decoder gives the page's worked examples", async function () {
    if (!isInstalled("mcs") && !process.env.CI) {
      console.log("Compiling the C# needs Mono (on Debian: apt install mono-mcs).");
      this.skip();
    }
    write(folder, { "Schema/Sdk.cs": SDK, "Schema/Walk.cs": blockOf(SECTION, "csharp"), "Schema/Main.cs": MAIN });
    await run(`${folder}/Schema`, "mcs", "-warnaserror", "-out:../walks.exe", ...readdirSync(`${folder}/Schema`));
    const examples = rowsOf("Walks");
    const args = examples.flatMap(([walk, speed, time]) => [...quotedIn(walk), speed, time]);
    const printed = await run(folder, "mono", "walks.exe", ...args);
    assert.equal(printed, examples.map(([, , , x, y]) => `${x} ${y}\n`).join(""));
  });
});
