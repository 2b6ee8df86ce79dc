// Each mutation takes a `Random` and a good input, and gives a damaged copy.

const NUMBERS = [
  0,
  -0,
  1,
  -1,
  2,
  0.5,
  1e-9,
  1e-320,
  255,
  4096,
  65_536,
  1e6,
  1e9,
  2 ** 31,
  2 ** 32,
  2 ** 53,
  -1e9,
  1e308,
];
export const WORDS = [
  ...["", " ", "__proto__", "constructor", "toString", "length", "0", "-1", "1e999", "NaN", "0x10", "٣", "*", "_", "#"],
  ...["/", "..", "../..", "a/b", "C:\\a", "{", "{player}", "{self.a}", "$&", "%s", "(", "\\", "'", '"', "<b>", ","],
  ...[
    "\0",
    "\n",
    "\u001b[2J",
    "\u202e",
    "\ud800",
    "\u00a0",
    "İ",
    "ß",
    "e\u0301",
    "🐀",
    "a".repeat(280),
    "a ".repeat(140),
  ],
];
const SCRAPS = [
  ...`{}[]<>"',:;/\\\r\n\t #=&-.0e*`,
  ...[
    "/*",
    "*/",
    "//",
    '"#./',
    "\\u",
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "<?",
    "<!DOCTYPE a [",
    "&#",
    "&amp;",
    "\ufeff",
  ],
];
const LONGEST = 300_000;

/** Mostly one. */
export const few = (random) => random.pick([1, 1, 1, 2, 2, 3, 6]);
const many = (random) => random.pick([2, 2, 3, 3, 20, 20, 150, 3000, LONGEST]);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const repeatedly = (random, start, change) => times(few(random), () => {}).reduce(change, start);
const repeat = (random, text) => text.repeat(Math.min(many(random), Math.ceil(LONGEST / (text.length + 1))));

export function mutateBytes(random, content) {
  return repeatedly(random, Buffer.from(content), (bytes) => {
    const at = random.below(bytes.length + 1);
    const stretch = (start) => bytes.subarray(start, start + 1 + random.below(random.pick([2, 12, 200])));
    const splice = (cut, added) => Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]);
    return random.pick([
      () => splice(1, [bytes[at] ^ (1 << random.below(8))]),
      () => splice(1, [random.pick([0, 0x7f, 0x80, 0xff, random.below(256)])]),
      () => splice(stretch(at).length, []),
      () => splice(bytes.length, []),
      () => splice(0, stretch(random.below(bytes.length))),
      () => splice(random.below(3), random.pick(random.pick([SCRAPS, WORDS]))),
      // Long runs are what turn quadratic work and recursion into hangs and overflows.
      () => splice(0, repeat(random, random.pick(SCRAPS) + random.pick(["", "", "a", " "]))),
      () => splice(0, Buffer.from(repeat(random, stretch(at).toString("latin1")), "latin1")),
    ])();
  });
}

const isContainer = (value) => typeof value === "object" && value !== null;

/** Every `[container, key]` in a value, but for the cells of long lists. */
export function slotsOf(value) {
  if (!isContainer(value)) return [];
  const keys = Object.keys(value).slice(0, Array.isArray(value) ? 8 : undefined);
  return keys.flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

export const oddValue = (random) =>
  random.pick([
    () => random.pick(NUMBERS),
    () => random.pick(NUMBERS),
    () => random.pick(WORDS),
    () => times(random.below(5), () => random.pick(NUMBERS)),
    () => ({ [random.pick(WORDS)]: random.pick(NUMBERS) }),
    () => random.pick([null, true, false, [], {}, [[]], [null], [{}]]),
  ])();

/** Changes a JSON value, often into another that is valid. `donors` are slots of good values, and `keys` are known keys. */
export function mutateValue(random, original, donors = slotsOf(original), keys = donors.map(([, key]) => key)) {
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const donated = (from) => (from.length > 0 ? copy(random.pick(from).reduce((owner, key) => owner[key])) : null);
  const holder = repeatedly(random, { value: original }, (before) => {
    const changed = copy(before);
    const [owner, key] = random.pick(slotsOf(changed));
    const value = owner[key];
    const put = (name, item) => Object.defineProperty(owner, name, { value: item, enumerable: true });
    const copies = (item) =>
      Array(Math.min(many(random), Math.ceil(LONGEST / 8 / JSON.stringify(item).length))).fill(item);
    const graft = (name) => put(name, donated(donors.filter(([, other]) => other === name)));
    const isKeyed = owner !== changed && !Array.isArray(owner);
    const ofItsType = { number: NUMBERS, string: WORDS }[typeof value];
    random.pick([
      () => put(key, oddValue(random)),
      () => put(key, ofItsType ? random.pick(ofItsType) : copies(value)),
      () => put(key, ofItsType ? random.pick(ofItsType) : [value]),
      () => put(key, donated(donors)),
      () => graft(key),
      () => (Array.isArray(value) && value.length > 0 ? put(key, [...value, ...copies(value[0])]) : graft(key)),
      () => (Array.isArray(owner) ? owner.splice(Number(key), 1) : isKeyed && delete owner[key]),
      () => isKeyed && graft(random.pick(donors)[1]),
      () => isKeyed && put(random.pick(random.pick([keys, keys, WORDS])), random.chance(30) ? value : oddValue(random)),
      () =>
        isKeyed &&
        put(
          key,
          times(random.pick([1, 5, 45]), () => {}).reduce((inner) => ({ ...before.value, [key]: inner }), value),
        ),
    ])();
    return changed;
  });
  return holder.value;
}

/** The whole elements of well-formed XML, as `[start, end, name]`. */
function elementsOf(text) {
  const open = [];
  const elements = [];
  for (const { 0: tag, 1: slash, 2: name, index } of text.slice(0, 20_000).matchAll(/<(\/?)(\w+)[^<>]*>/g)) {
    if (!slash) open.push(index);
    if ((slash || tag.endsWith("/>")) && open.length > 0) elements.push([open.pop(), index + tag.length, name]);
  }
  return elements;
}

/** Changes tags, attributes and text, and mostly leaves the XML well formed. */
export function mutateXml(random, original) {
  const donors = elementsOf(original);
  const attributes = original.match(/ \w+="[^"]*"/g);
  const oddText = () =>
    `${random.pick(random.pick([NUMBERS, WORDS]))}`.replace(/[<&"]/g, (char) => `&#${char.charCodeAt(0)};`);
  return repeatedly(random, original, (text) => {
    const [start, end] = random.pick(elementsOf(text)) ?? [0, 0];
    const element = text.slice(start, end);
    const [from, to, name] = random.pick(donors);
    const donor = original.slice(from, to);
    const replaceOne = (pattern, make) => {
      let countdown = random.below(element.match(pattern)?.length ?? 0);
      return element.replace(pattern, (found) => (countdown-- === 0 ? make() : found));
    };
    const depth = random.pick([1, 1, 30, 5000]);
    const changed = random.pick([
      () => "",
      () => donor,
      () => repeat(random, element),
      () => replaceOne(/>/g, () => `>${donor}`),
      () => `<${name}>`.repeat(depth) + element + `</${name}>`.repeat(depth),
      () => element.replace(/^<\w+/, `<${name}`).replace(/<\/\w+>$/, `</${name}>`),
      () => replaceOne(/="[^"]*"/g, () => `="${oddText()}"`),
      () => replaceOne(/ \w+="[^"]*"/g, () => random.pick(["", random.pick(attributes)])),
      () => replaceOne(/<\w+(?![^>]*=)\b/g, () => `<${/\w+/.exec(element)}${random.pick(attributes)}`),
      () => replaceOne(/>[^<>]+</g, () => `>${repeat(random, oddText())}<`),
    ])();
    return text.slice(0, start) + changed + text.slice(end);
  });
}

/** One of `{ name: content }` changed, by bytes or in the way that suits it. Content that is not text is a JSON value. */
export function mutateOneOf(random, files) {
  const name = random.pick(Object.keys(files));
  const content = files[name];
  const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const byStructure = typeof content !== "string" ? mutateValue : content.startsWith("<") && mutateXml;
  const changed = byStructure && random.chance(70) ? byStructure(random, content) : undefined;
  if (changed === undefined) return { name, content: mutateBytes(random, asText(content)).toString("latin1") };
  const text = typeof content === "string" ? changed : JSON.stringify(changed);
  return { name, content: Buffer.from(text).toString("latin1") };
}
