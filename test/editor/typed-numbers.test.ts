import assert from "node:assert/strict";
import { readNumber } from "../../editor/src/controls/read-number.js";

describe("numbers typed in the editor", () => {
  it("are read with either decimal mark, spaces and thousands", () => {
    const cases = {
      3.5: ["3,5", "3.5", " 3,50 ", "+3.5", "３．５"],
      0.125: ["0,125", ",125", ".125"],
      1.125: ["1.125", "1,1250"],
      1000: ["1 000", "1\u202f000", "1'000", "1e3", "1000,", "1,000.0", "1.000,0"],
      1234567.5: ["1,234,567.5", "1.234.567,5", "1 234 567,5"],
      "-2": ["-2", "−2", "- 2"],
      0: ["0", "-0"],
    };
    for (const [value, texts] of Object.entries(cases))
      for (const text of texts) assert.deepEqual(readNumber(text), { value: Number(value) }, text);
  });

  it("are refused where they are unclear, with what to type", () => {
    assert.deepEqual(readNumber("1,000"), { problem: "1,000 could mean 1000 or 1. Type the one you mean." });
    for (const text of ["", "-", "3 5", "3,5,1", "1.2.3", "12 kg", "1e999", "Infinity", "1,00,000"])
      assert.deepEqual(readNumber(text), { problem: "Type a number." }, text);
    for (const text of ["5000", "0", "2,5"])
      assert.equal(
        readNumber(text, { min: 1, max: 1000, isWhole: true }).problem,
        "Type a whole number from 1 to 1000.",
      );
  });
});
