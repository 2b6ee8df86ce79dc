import assert from "node:assert/strict";
import { readPlayFile } from "../../server/cli/commands/simulate.js";
import { loadContent } from "../../server/index.js";
import { testWorld } from "../../server/testing/index.js";
import { category } from "../aiml/support.js";
import { tempFolder } from "../support/temp-folder.js";
import { problemsOf } from "../support/worlds.js";
import { assertProblems, lpml } from "./support.js";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** A file for each reader. Each has an é on its second line, and a part in what `seenIn` gives. */
const CLEAN = {
  "world.lpml": '{\n  // café\n  start zone: "inn",\n}\n',
  "npcs/host.lpml": '{\n  name: "René",\n  long: "#../_parts/long.lpml",\n  personality: "host",\n}\n',
  "_parts/long.lpml": '"He runs\n  the café."\n',
  "zones/inn/zone.lpml":
    '{\n  title: "Café",\n  map: "../../maps/inn.tmx",\n  start: [[0, 0]],\n  spawns: [{ npc: "host", at: "café" }],\n}\n',
  "maps/inn.tmx": `${DECLARATION}<map class="é" width="4" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="sets/walls.tsj"/>
<layer><data encoding="csv">
0,0,0,1
</data></layer>
<objectgroup><object template="spot.tx" x="16" y="0"/></objectgroup>
</map>
`,
  "maps/sets/walls.tsj":
    '{\n"name": "é", "tilewidth": 16, "tileheight": 16,\n"tiles": [{ "id": 0, "properties": { "solid": true } }]\n}\n',
  "maps/spot.tx": '<template>\n<object name="café" type="place" width="16" height="16"/>\n</template>\n',
  "personalities/host/host.aiml": `<aiml>\n${category("<set>drink</set>", '<bot name="é"/>\n<map name="price"><star/></map> <person>me</person>')}\n</aiml>\n`,
  "personalities/host/drink.set": "ale\ncafé noir\n",
  "personalities/host/price.map": '[\n["café noir", "2 sous"]\n]\n',
  "personalities/host/person.substitution": '" I "," you "\n" me "," chéri "\n',
  "personalities/host/host.properties": "age:old\né:Voilà,\n",
  "visit.txt": "0 ann join\n1 ann ask host café noir\n",
};

const playIn = (dir, content) => readPlayFile(`${dir}/visit.txt`, content.zones.get("inn").terrain);

function seenIn(files) {
  const dir = tempFolder(files);
  const content = loadContent(dir);
  const world = testWorld(content);
  world.join("ann").command(playIn(dir, content).at(-1).line);
  const { name, traits, x } = world.npc("host#1");
  const isWalled = !world.zone().space.terrain.isOpen(3, 0);
  return [name, traits.long, x, isWalled, world.eventsOf("said", "host#1").at(-1).text, ...content.warnings];
}

const SEEN = ["René", "He runs the café.", 1, true, "Voilà, 2 sous chéri"];

const withEach = (change) =>
  Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [name, change(text, name)]));
const replacing = (name, from, to) => ({ ...CLEAN, [name]: CLEAN[name].replace(from, to) });
const renamed = (rename) => Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [rename(name), text]));
const crlf = (text) => text.replaceAll("\n", "\r\n");
const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le");

function titled(text, name) {
  if (text.startsWith("<")) return text.replace(/<\w/, "<!-- The inn -->\n$&");
  return name.endsWith(".tsj") ? text : `// The inn\n${text}`;
}

describe("a world whose files were saved by hand", () => {
  for (const [how, files] of Object.entries({
    "as clean UTF-8": CLEAN,
    "with byte-order marks": withEach((text) => `\ufeff${text}`),
    "with CRLF": withEach(crlf),
    "with CR": withEach((text) => text.replaceAll("\n", "\r")),
    "as Notepad's and PowerShell's UTF-16": withEach(utf16),
    "as UTF-16 BE": withEach((text) => utf16(text).swap16()),
    "with Ctrl-Z at the end": withEach((text) => `${crlf(text)}\x1a`),
    "with no last line break": withEach((text) => text.trimEnd()),
    "with spaces at the ends of lines": withEach((text) => text.replaceAll("\n", " \t\n")),
    "with empty lines": withEach((text, name) =>
      name.includes("long") || text.startsWith("<?") ? `${text}\n\n` : `\n${text.replaceAll("\n", "\n\n")}`,
    ),
    "with a title comment": withEach(titled),
    "with no-break spaces": withEach((text, name) =>
      /\.(lpml|set|map|txt)$/.test(name) && !name.includes("long") ? text.replace(/(?<!2) /g, "\u00a0") : text,
    ),
    "as Windows-1252 that XML declares": {
      ...CLEAN,
      "maps/inn.tmx": Buffer.from(CLEAN["maps/inn.tmx"].replace("UTF-8", "windows-1252"), "latin1"),
    },
    "with backslashes in paths": {
      ...replacing("zones/inn/zone.lpml", /\//g, "\\\\"),
      "maps/inn.tmx": CLEAN["maps/inn.tmx"].replace("sets/", "sets\\"),
    },
    "with extensions in capitals": renamed((name) =>
      name.replace(/\.(?!txt)\w+$/, (extension) => extension.toUpperCase()),
    ),
    "with folders in another letter case": renamed((name) =>
      name.replace(/^(maps\/sets|maps|npcs|_parts)/, (folder) => folder.toUpperCase()),
    ),
    "beside what Windows, macOS and editors leave": {
      ...CLEAN,
      ...Object.fromEntries(
        ["", "npcs/", "zones/", "zones/inn/", "personalities/host/"].flatMap((folder) =>
          [
            "Thumbs.db",
            "desktop.ini",
            ".DS_Store",
            "._host.lpml",
            "host.lpml~",
            "host.lpml.bak",
            "host.aiml.orig",
            ".host.lpml.swp",
            "#host.lpml#",
            "~$host.lpml",
          ].map((name) => [folder + name, Uint8Array.of(0xd0, 0xcf, 0, 1)]),
        ),
      ),
    },
  })) {
    it(`is the same ${how}`, () => assert.deepEqual(seenIn(files), SEEN));
  }

  for (const [how, save, line] of [
    ["Windows-1252", (text) => Buffer.from(text, "latin1"), 2],
    ["UTF-16 with no mark", (text) => Buffer.from(text.replace(DECLARATION, ""), "utf16le"), 1],
    [
      "UTF-8 to which PowerShell added UTF-16",
      (text) => Buffer.concat([Buffer.from(text), Buffer.from("a\r\n", "utf16le")]),
      "\\d+",
    ],
  ]) {
    it(`names the file, line and cause for ${how}`, () => {
      for (const [name, text] of Object.entries(CLEAN)) {
        const cause = new RegExp(
          `/${name}:${line}:\\d+: This is not UTF-8 text. Save the file again with the encoding UTF-8`,
        );
        assert.throws(() => seenIn({ ...CLEAN, [name]: save(text) }), cause, name);
      }
    });
  }

  const curled = (name) => replacing(name, /"([^"]*)"/, "“$1”");
  for (const [what, files, cause] of [
    ["curly quotes in LPML", curled("npcs/host.lpml"), /host.lpml:2:9: Curly quotes do not make a string/],
    [
      "curly quotes round a key",
      replacing("npcs/host.lpml", "name", "“name”"),
      /host.lpml:2:3: Curly quotes do not enclose/,
    ],
    ["curly quotes in JSON", curled("maps/sets/walls.tsj"), /walls.tsj:2:1: .*curly quotes/],
    ["curly quotes in XML", curled("maps/spot.tx"), /spot.tx:2:14: .*straight quotes/],
    ["curly quotes in a map of words", curled("personalities/host/price.map"), /price.map:2:2: Curly quotes/],
    ["a no-break space in JSON", replacing("maps/sets/walls.tsj", " ", "\u00a0"), /walls.tsj:2:8: .*no-break space/],
    ["a no-break space in a tag", replacing("maps/spot.tx", " ", "\u00a0"), /spot.tx:2:8: .*no-break spaces/],
    [
      "a comment in Tiled's JSON",
      replacing("maps/sets/walls.tsj", "{", "// walls\n{"),
      /walls.tsj:1:1: .*JSON has no comments/,
    ],
    [
      "a line above the XML declaration",
      replacing("maps/inn.tmx", "<", "\n<"),
      /inn.tmx:2:.* before any comment or empty line/,
    ],
    [
      "one backslash in a path",
      replacing("zones/inn/zone.lpml", "maps/", "maps\\"),
      /zone.lpml:3:19: warning: .*Write \/ in a path/,
    ],
    [
      "a backslash that makes a tab",
      replacing("zones/inn/zone.lpml", "/inn", "\\town"),
      /zone.lpml:3:8: .*Write \/ between folders/,
    ],
    [
      "backslashes in an include",
      replacing("npcs/host.lpml", /\//g, "\\\\"),
      /host.lpml:3:9: The path of an include needs \//,
    ],
    [
      "a path with a drive",
      replacing("maps/inn.tmx", "sets/", "C:\\Tiles\\"),
      /inn.tmx:3:1: .*outside the content folder/,
    ],
    [
      "two files that a path could mean",
      { ...renamed((name) => name.replace("spot", "Spot")), "maps/SPOT.tx": "" },
      /does not exist. Check its name, letter case/,
    ],
    [
      "Notepad's .txt on the world",
      renamed((name) => name.replace("world.lpml", "$&.txt")),
      /world.lpml.txt:1:1: .*Take ".txt" off/,
    ],
    [
      "Notepad's .txt on a zone",
      renamed((name) => name.replace("zone.lpml", "$&.TXT")),
      /zone.lpml.TXT:1:1: .*Take ".txt" off/,
    ],
  ]) {
    it(`names the cause for ${what}`, () => assert.match(problemsOf(tempFolder(files)).join("\n"), cause));
  }

  it("reads a backslash before a letter as JSON5 does, with a warning", () => {
    const result = lpml(String.raw`"a\q"`);
    assertProblems(result, /1:3: warning: This backslash is dropped/);
    assert.equal(result.document.value, "aq");
  });

  it("keeps text that only begins like an include from Windows", () => {
    assertProblems(lpml(String.raw`"#.\n.#"`));
  });

  it("finds a player whose name is typed with and without combining accents", () => {
    const dir = tempFolder({ ...CLEAN, "visit.txt": "0 Zoë join\n1 Zoe\u0308 leave" });
    assert.equal(playIn(dir, loadContent(dir))[1].player, "Zoë");
  });

  const startingAt = (time) => tempFolder(replacing("world.lpml", "{", `{ start time: ${JSON.stringify(time)},`));

  it("reads a time in any clear spelling", () => {
    for (const time of [
      "18:30",
      " 18:30 ",
      "18:30:00",
      "6:30pm",
      "06:30 PM",
      "6:30 p.m.",
      "6:30\u00a0pm",
      "6:30:00\u202fPM",
    ]) {
      assert.equal(loadContent(startingAt(time)).world.startTime, 18 * 60 + 30, time);
    }
  });

  it("asks for another spelling of a time that could be misread", () => {
    for (const time of [18.3, "18.30", "18,5", 1830, "18:30 pm", "18:3", "18:30:15", "half past six"]) {
      assert.match(problemsOf(startingAt(time))[0], /^world.lpml:1:15: .*a time of day, such as "06:00"/);
    }
  });
});
