import assert from "node:assert/strict";
import fc from "fast-check";
import { aiml, bot, category, load, talkTo } from "./support.js";

const STARS = '<star/>|<star index="2"/>';

describe("AIML matching", () => {
  it("Wrong wildcard wins: _ INN answers in any file order, and without it the exact pattern beats *", () => {
    const patterns = ["WHERE IS THE INN", "WHERE IS *", "_ INN"];
    const ask = (chosen) =>
      talkTo(load(Object.fromEntries(chosen.map((text, at) => [`${at}.aiml`, aiml(category(text, text))])))).say(
        "Where is the inn?",
      );
    for (const order of ["012", "021", "102", "120", "201", "210"]) {
      const ordered = [...order].map((at) => patterns[at]);
      assert.equal(ask(ordered), "_ INN");
      assert.equal(bot(Object.fromEntries(ordered.map((text) => [text, text]))).say("Where is the inn?"), "_ INN");
      assert.equal(ask(ordered.filter((pattern) => pattern !== "_ INN")), "WHERE IS THE INN");
    }
  });

  it("tries $word, #, _, the word, a set, ^ and *, in that order", () => {
    const order = ["$ALE", "#", "_", "ALE", "<set>drink</set>", "^", "*"];
    for (let first = 0; first < order.length; first++) {
      const templates = order.map((token, rank) => [`POUR ${token}`, `${rank}`]).slice(first);
      assert.equal(bot(Object.fromEntries(templates.reverse()), { "drink.set": "ale" }).say("pour ale"), `${first}`);
    }
  });

  it("quotes stars as they were typed, and takes the longest member of a set", () => {
    const { say } = bot({ "CALL * OF *": STARS, "POUR <set>Drink</set> ^": STARS }, { "DRINK.set": "red\nred wine" });
    assert.equal(say("Call Jean-Luc O'Brien of Isle of Man!"), "Jean-Luc O'Brien|Isle of Man");
    assert.equal(say("pour RED wine, please"), "RED wine|please");
  });

  it("gives the property nullstar for a wildcard that took nothing", () => {
    assert.equal(bot({ "^ HI ^": STARS }, { "a.properties": "nullstar:none" }).say("hi you"), "none|you");
  });

  it("matches the last sentence said and the topic, and captures from both", () => {
    const { say } = talkTo(
      load({
        "a.aiml": aiml(
          category("BED", 'I have one. Don\'t you want soup?<think><set name="topic">cheap rooms</set></think>'),
          category("YES", "Yes what?"),
          `<topic name="* ROOMS">${category("YES", "<thatstar/>, <topicstar/>", "<that>DO NOT YOU WANT *</that>")}</topic>`,
          category("PRICE", "<topicstar/>!", "<topic>CHEAP *</topic>"),
        ),
      }),
    );
    assert.deepEqual(["yes", "price", "bed", "yes", "yes", "price"].map(say), [
      "Yes what?",
      "",
      "I have one. Don't you want soup?",
      "soup, cheap",
      "Yes what?",
      "rooms!",
    ]);
  });

  it("answers each sentence, and does not split a number", () => {
    assert.equal(bot({ "*": "[<star/>]" }).say("One. It is 3.5 now!Two?  ..."), "[One] [It is 3.5 now] [Two]");
  });

  it("reads contractions alike in patterns and in speech", () => {
    const { say } = bot({ "I don't know.": "a", "WHAT IS UP": "b" });
    assert.deepEqual(["I DON’T know", "i do not know", "what's up"].map(say), ["a", "a", "b"]);
  });

  it("matches other languages, in any case and Unicode form", () => {
    const { say } = bot({
      "ГДЕ *": "<star/>",
      CAFÉ: "oui",
      "我叫*": "你好<star/>",
      STRASSE: "ja",
      "नमस्ते *": "<star/>",
    });
    const inputs = ["где таверна?", "cafe\u0301", "我叫小明。", "Straße", "नमस्ते दोस्त"];
    assert.deepEqual(inputs.map(say), ["таверна", "oui", "你好小明", "ja", "दोस्त"]);
  });

  it("matches a bot property as each NPC's own", () => {
    const loaded = load({ "a.aiml": aiml(category('HI <bot name="name"/> *', "<star/>")), "a.properties": "name:Bo" });
    const berta = talkTo(loaded, { property: () => "Old Berta" });
    assert.deepEqual(["hi old berta dear", "hi bo dear"].map(berta.say), ["dear", ""]);
    assert.equal(talkTo(loaded).say("hi bo dear"), "dear");
  });

  it("lets a later category replace an earlier, unless only punctuation makes them alike", () => {
    const { say, brain } = bot(
      { HI: "old", "I LIKE C": "c" },
      { "b.aiml": aiml(category("hi", "new"), category("I LIKE C++", "no")) },
    );
    assert.deepEqual([say("hi"), say("I like C"), brain.size], ["new", "c", 2]);
  });

  it("names the categories that it used", () => {
    assert.deepEqual(bot({ HI: "<srai>HELLO</srai>", HELLO: "Hello." }).reply("hi").matched, [
      { pattern: "HI", that: "*", topic: "*", file: "a.aiml", line: 2 },
      { pattern: "HELLO", that: "*", topic: "*", file: "a.aiml", line: 3 },
    ]);
  });

  it("agrees with a matcher that tries every way of every pattern", () => {
    const RANKS = ["$A", "$B", "#", "_", "A", "B", "end", "<set>s</set>", "^", "*"];
    const MEMBERS = ["A", "A B", "B B A"];
    /** Each way has its stars, and a list of numbers by which the standard order sorts it. */
    function* ways([token, ...rest], words) {
      if (token === undefined) return words.length === 0 && (yield { order: [RANKS.indexOf("end")], stars: [] });
      const isWord = /^\$?[AB]$/.test(token);
      for (let count = 0; count <= words.length; count++) {
        const taken = words.slice(0, count).join(" ");
        const isSet = token[0] === "<";
        const fits = isWord
          ? taken === token.at(-1)
          : isSet
            ? MEMBERS.includes(taken)
            : count > 0 || "#^".includes(token);
        for (const { order, stars } of fits ? ways(rest, words.slice(count)) : []) {
          yield {
            order: [RANKS.indexOf(token), isSet ? 9 - count : count, ...order],
            stars: isWord ? stars : [taken, ...stars],
          };
        }
      }
    }
    const pattern = fc.array(fc.constantFrom(...RANKS.filter((rank) => rank !== "end")), {
      minLength: 1,
      maxLength: 4,
    });
    const sentence = fc.array(fc.constantFrom("A", "B", "C"), { minLength: 1, maxLength: 6 });
    const show = [1, 2, 3, 4].map((index) => `<star index="${index}"/>`).join("|");
    const agrees = (patterns, sentences) => {
      const templates = Object.fromEntries(patterns.map((tokens, at) => [tokens.join(" "), `${at}:${show}`]));
      const { say } = bot(templates, { "s.set": MEMBERS });
      for (const words of sentences) {
        const [best] = patterns
          .flatMap((tokens, at) => [...ways(tokens, words)].map((way) => ({ ...way, at })))
          .sort((a, b) => (a.order.join("") < b.order.join("") ? -1 : 1));
        const expected = best ? `${best.at}:${[0, 1, 2, 3].map((at) => best.stars[at] ?? "").join("|")}` : "";
        assert.equal(say(words.join(" ")), expected);
      }
    };
    const patterns = fc.uniqueArray(pattern, { selector: String, maxLength: 12 });
    fc.assert(fc.property(patterns, fc.array(sentence), agrees), { seed: 1, numRuns: Number(process.env.RUNS ?? 300) });
  });
});
