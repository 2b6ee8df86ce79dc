import type { AttributeName, TagName } from "../../sim/features/chat/aiml/template.js";

const VARIABLE = ["name", "var"] as const;
const DATE = ["format", "jformat", "locale", "timezone"] as const;
const INDEX = ["index"] as const;

/** Every tag that a template may hold, with its attributes. */
const ATTRIBUTES: Record<TagName, readonly AttributeName[]> = {
  bot: ["name"],
  button: ["text", "postback", "url"],
  condition: [...VARIABLE, "value"],
  date: DATE,
  denormalize: [],
  do: [],
  eval: [],
  explode: [],
  first: [],
  formal: [],
  gender: [],
  get: VARIABLE,
  id: [],
  input: INDEX,
  interval: [...DATE, "style", "from", "to"],
  learn: [],
  link: ["text", "url"],
  loop: [],
  lowercase: [],
  map: ["name"],
  normalize: [],
  person: [],
  person2: [],
  program: [],
  random: [],
  request: INDEX,
  response: INDEX,
  rest: [],
  sentence: [],
  set: VARIABLE,
  size: [],
  srai: [],
  sraix: ["default"],
  star: INDEX,
  that: INDEX,
  thatstar: INDEX,
  think: [],
  topicstar: INDEX,
  uppercase: [],
  version: [],
  vocabulary: [],
};

export const TAG_NAMES: ReadonlySet<string> = new Set(Object.keys(ATTRIBUTES));
export const isTagName = (name: string): name is TagName => TAG_NAMES.has(name);
export const attributesOf = (name: TagName) => ATTRIBUTES[name];

/** Left empty, these work on `<star/>`. */
export const TAKES_STAR: ReadonlySet<string> = new Set(
  "person person2 gender formal sentence uppercase lowercase explode normalize denormalize".split(" "),
);

/** Tags that do nothing here, with what they would do. */
export const INERT_TAGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    system: "run a program",
    javascript: "run a program",
    learn: "read a file",
    gossip: "write a file",
    oob: "command the player's device",
    image: "show a picture",
    video: "show a video",
    delay: "hold back part of the reply",
    postback: "belong to a <button> or a <reply>",
  }),
);

/** Rich media whose contents are set apart in a line of text. */
export const BLOCKS: ReadonlySet<string> = new Set("card carousel title subtitle item split".split(" "));

/** HTML that stands between words. */
export const BREAKS: ReadonlySet<string> = new Set(["br", "p", "li", "div", "hr"]);
