import assert from "node:assert/strict";
import { aiml, category, load, talkTo } from "../../aiml/support.js";
import { few, mutateBytes, mutateOneOf, times, WORDS } from "../mutations.js";
import { assertOwnWords, verdictOn } from "../verdicts.js";

const MAIN = aiml(
  category("HI ^", '<random><li>Hello <bot name="name"/>.</li><li><person><star/></person></li></random>'),
  category(
    "# <set>drink</set> #",
    '<map name="price"><star index="2"/></map><do>pay</do><think><set name="topic">bar</set></think>',
  ),
  `<topic name="bar">${category("_ YES", '<thatstar/><that index="1,1"/><topicstar/><input index="2"/><sr/>', "<that>*</that>")}</topic>`,
  category(
    "COUNT *",
    `<set var="n"><star/></set><condition var="n"><li value="0">Done.</li><li if="rich">Rich.</li>
    <li><set var="n"><map><name>predecessor</name><get var="n"/></map></set><loop/></li></condition>`,
  ),
  category("LEARN * IS *", `<learn>${category("<eval><star/></eval>", '<eval><star index="2"/></eval>')}</learn>`),
  category(
    "$WHEN *",
    `<date format="%A %B" jformat="yyyy" timezone="2"/><interval><style>days</style>
    <from><star/></from><to><date/></to></interval><request index="1"/><response/>`,
  ),
  category(
    '<bot name="name"/> *',
    "<formal><explode><star/></explode></formal><first><rest><gender><star/></gender></rest></first>",
  ),
  category(
    "*",
    '<srai>hi <normalize><star/></normalize></srai> <denormalize><sentence><get name="mood"/></sentence></denormalize>',
  ),
);
const TABLES = {
  "drink.set": [["red", "wine"], ["ale"]],
  "food.set": "# food\nbread\nblue cheese\n",
  "price.map": [
    ["red wine", 5],
    ["ale", "2"],
  ],
  "normal.substitution": '" dont "," do not "\n".com"," dot com "\nu:you',
  "person.substitution": [
    [" me ", " you "],
    [" you ", " me "],
  ],
  "bot.properties": "name=Grumble\ndefault-map: none",
  "bot.pdefaults": [["mood", "cross"]],
};
const FILES = { "main.aiml": MAIN, ...TABLES };
const LINES = [
  "hi me",
  "an ale, u dont.com",
  "oh yes",
  "count 9",
  "learn a is b",
  "a",
  "when May 1, 2020",
  "Grumble he is",
  "?",
];
assert.deepEqual(load(FILES).problems, []);

function oddLine(random) {
  const line = random.pick(LINES);
  const inPlaceOfWords = () => line.replace(/\w+/g, (word) => (random.chance(40) ? random.pick(WORDS) : word));
  return random.pick([() => line, inPlaceOfWords, () => mutateBytes(random, line).toString().slice(0, 5000)])();
}

export const make = (random) => ({
  ...mutateOneOf(random, random.chance(60) ? { "main.aiml": MAIN } : TABLES),
  lines: [...LINES, ...times(4 * few(random), () => oddLine(random))],
});

export function attempt({ name, content, lines }) {
  const loaded = load({ ...FILES, [name]: Buffer.from(content, "latin1") });
  if (loaded.brain) {
    const { reply, memory } = talkTo(loaded);
    for (const line of lines) {
      const { text, warning = "" } = reply(line);
      assert.match(text, /^[^\p{Cc}]{0,4000}$/u);
      assertOwnWords(text + warning);
    }
    assert.deepEqual(JSON.parse(JSON.stringify(memory)), memory);
  }
  return verdictOn(loaded.brain, loaded.problems);
}
