import assert from "node:assert/strict";
import fc from "fast-check";
import { arrange } from "../../client-demo/src/world/arrange.js";

const upTo = (max, min = 0) => fc.integer({ min, max });
const label = fc.record({ x: upTo(200), y: upTo(200), width: upTo(120, 1), height: upTo(60, 1), mostRaise: upTo(80) });

describe("arranging labels", () => {
  it("leaves the first where it is, raises none too far, and lets no two overlap", () => {
    const check = (labels) => {
      const raises = arrange(labels);
      assert.equal(raises[0], 0);
      const shown = labels.flatMap((it, at) => (raises[at] === undefined ? [] : { ...it, raise: raises[at] }));
      for (const [index, one] of shown.entries()) {
        assert.ok(one.raise >= 0 && one.raise <= one.mostRaise);
        for (const other of shown.slice(0, index)) {
          const gap = one.y - one.raise - (other.y - other.raise);
          const isApart = Math.abs(one.x - other.x) * 2 >= one.width + other.width;
          assert.ok(isApart || gap >= one.height || -gap >= other.height);
        }
      }
    };
    fc.assert(fc.property(fc.array(label, { minLength: 1, maxLength: 30, size: "max" }), check), { seed: 1 });
  });

  it("stacks those in one place for as long as there is room", () => {
    const same = { x: 0, y: 0, width: 50, height: 20, mostRaise: 45 };
    assert.deepEqual(arrange([same, same, same, same, { ...same, x: 50 }]), [0, 20, 40, undefined, 0]);
  });
});
