/** `#rrggbb` or `#rrggbbaa`. */
export type Color = string;

/** Five shades of one material, darkest first. */
export type Ramp = readonly [Color, Color, Color, Color, Color];

export const INK = "#2b2136";
export const SHADOW = "#1c1a3a48";

export const GRASS: Ramp = ["#3f7d4a", "#5a9c4f", "#6cad55", "#82bf5f", "#a9d672"];
export const MOSS: Ramp = ["#2f6247", "#468650", "#549652", "#66a758", "#82bf5f"];
export const LEAF: Ramp = ["#1d4440", "#2a6345", "#3d854a", "#5fa84f", "#93cd62"];
export const PINE: Ramp = ["#17333c", "#1f4c48", "#2b6952", "#3f875c", "#66a96b"];
export const DIRT: Ramp = ["#7d5840", "#ad8054", "#c79d68", "#d6b078", "#e8cb94"];
export const STONE: Ramp = ["#46435a", "#6c6a80", "#9190a0", "#b3b1b8", "#d8d4ce"];
export const PAVING: Ramp = ["#6f6668", "#968b84", "#b0a598", "#bfb5a5", "#d0c7b4"];
export const WATER: Ramp = ["#2b5c96", "#377cb8", "#4492ca", "#74bde0", "#d6f2f5"];
export const WOOD: Ramp = ["#432b2b", "#694331", "#91603b", "#b98650", "#dab075"];
export const RED: Ramp = ["#5c2535", "#8e363a", "#bb4c3f", "#d96e4e", "#ee9a6a"];
export const BLUE: Ramp = ["#272e55", "#384a80", "#4b6aa4", "#688ec2", "#98b8dc"];
export const TEAL: Ramp = ["#1e3c48", "#29605f", "#37827a", "#55a590", "#8acdaa"];
export const GOLD: Ramp = ["#74492a", "#ad7a32", "#d6a542", "#eec95c", "#fbe99a"];
export const AMBER: Ramp = ["#63302e", "#a04e30", "#cf7834", "#e9a342", "#f7d06a"];
export const PLUM: Ramp = ["#35234d", "#553573", "#7a4c98", "#a06cb8", "#c99ad6"];
export const ROSE: Ramp = ["#7a3558", "#b85578", "#df8299", "#f2adb8", "#fddcd8"];
export const LINEN: Ramp = ["#8c7968", "#bba78c", "#dccbab", "#f0e4c6", "#fffaea"];
export const COAL: Ramp = ["#1f1a2b", "#322c42", "#48425a", "#625d74", "#868298"];
export const FAIR: Ramp = ["#8f5444", "#cf8d6c", "#f0b990", "#fad2ac", "#ffe8cc"];
export const TAN: Ramp = ["#5a3430", "#8a5438", "#b0744a", "#c88e5e", "#e0ac7a"];

/** The shade for an amount of light from 0 to 1. */
export const shade = (ramp: Ramp, light: number): Color => ramp[Math.max(0, Math.min(4, Math.floor(light * 5)))]!;
