import assert from "node:assert/strict";
import fc from "fast-check";
import { bot } from "./support.js";

const render = (template, host) => bot({ A: template }, {}, host).say("a");
const interval = (style, from, to, attributes = "") =>
  `<interval ${attributes}><style>${style}</style><from>${from}</from><to>${to}</to></interval>`;

describe("AIML dates, on 29 February 2024 at 15:04:05", () => {
  for (const [attributes, expected] of [
    ['format="%Z %U %w %r %h"', "UTC 08 4 03:04:05 PM Feb"],
    ['format="%C %G %g %V %W %u %k %P %s %z"', "20 2024 24 09 09 4 15 pm 1709219045 +0000"],
    ['format="%-m%n%^a%t%Ey %Od %%Y %Q 5%"', "2 THU 24 29 %Y %Q 5%"],
    ['format="%R %z %Z" timezone="-3.5"', "11:34 -0330 UTC-3:30"],
    [`jformat="M/d/YYYY H:m:s.SSS 'o''clock' D w u z XXX 5%d"`, "2/29/2024 15:4:5.000 o'clock 60 9 4 UTC +00:00 5%29"],
    ['format="%A %d %B, %x" locale="fr_FR"', "jeudi 29 février, 29/02/2024"],
    ['format="%d %B" locale="ru_RU"', "29 февраля"],
    ['format="%B" locale="zz_ZZ"', "February"],
  ]) {
    it(`<date ${attributes}> gives "${expected}"`, () => assert.equal(render(`<date ${attributes}/>`), expected));
  }

  it("counts weeks across the new year", () => {
    assert.equal(render('<date format="%G %V %U %W"/>', { date: () => Date.UTC(2021, 0, 3) }), "2020 53 01 00");
  });

  for (const [expected, ...args] of [
    ["86400", "seconds", "January 1, 2024", "January 2, 2024"],
    ["90", "minutes", "11:45 AM", "1:15 PM", 'format="%I:%M %p"'],
    ["8", "hours", "<date/>", "2024-03-01T00:00:00Z"],
    ["31", "days", "01/02/2023", "04/03/2023", 'format="%d/%m/%Y"'],
    ["91", "days", "01/02/2023", "04/03/2023", 'jformat="MM/dd/yyyy"'],
    ["-2", "weeks", "20240115", "20240101", 'jformat="yyyyMMdd"'],
    ["300", "days", '<date jformat="MMMMMMMMM dd"/>', "December 25", 'jformat="MMMMMMMMM dd"'],
    ["1", "months", "2024-01-31", "2024-02-29"],
    ["0", "months", "2024-01-15 10:00", "2024-02-15 09:59"],
    ["-1", "months", "2024-03-15", "2024-01-16"],
    ["25", "years", "99", "24", 'format="%y"'],
    ["2", "hours", "12:00 +0200", "12:00 UTC", 'format="%R %z"'],
    ["31", "days", "1 août 2024", "1 septembre 2024", 'format="%d %B %Y" locale="fr_FR"'],
    ["1", "days", "the 1st of May 2024", "2024-05-02", 'format="%d/%m/%Y"'],
    ["unknown", "days", "February 30, 2024", "March 1, 2024"],
    ["unknown", "days", "soon", "March 1"],
    ["unknown", "moons", "March 1", "March 2"],
  ]) {
    it(`<interval> of ${args.join(" | ")} gives ${expected}`, () => assert.equal(render(interval(...args)), expected));
  }

  it("reads back any time that it writes", () => {
    const formats = ['format="%c"', 'format="%j %Y %r"', 'format="%s"', 'jformat="EEE, d MMM yyyy kk:mm:ss Z"'];
    const readsBack = (seconds, format) => {
      const template = interval("seconds", "1970-01-01", `<date ${format}/>`, format);
      assert.equal(render(template, { date: () => seconds * 1000 }), `${seconds}`);
    };
    fc.assert(fc.property(fc.nat(), fc.constantFrom(...formats), readsBack), { seed: 1 });
  });
});
