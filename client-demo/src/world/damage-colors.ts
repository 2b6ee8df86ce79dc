const PHYSICAL = 0xfffaea;
const MAGIC = 0x9fb8ff;

export const HEALING = 0x93e562;

const COLORS = new Map([
  ["bludgeoning", PHYSICAL],
  ["slashing", PHYSICAL],
  ["piercing", PHYSICAL],
  ["fire", 0xff9a36],
  ["cold", 0x9fe8f5],
  ["lightning", 0xfff45c],
  ["poison", 0xb8d432],
  ["acid", 0xb8d432],
  ["holy", 0xfbe99a],
  ["shadow", 0xc48af0],
  ["dispelling", 0x6fe8cf],
  ["healing", HEALING],
]);

/** A damage type may be any word, and those not listed look like plain magic. */
export const colorOf = (damageType: string) => COLORS.get(damageType) ?? MAGIC;

export const cssColor = (color: number) => `#${color.toString(16).padStart(6, "0")}`;
