// The types by which a feature says what it has and needs. Each feature adds itself to `Features`.

/** By name. */
// biome-ignore lint/suspicious/noEmptyInterface: each feature adds its own entry
export interface Features {}

/** What every feature is given. `ZoneCore` fills it in, since its own parts are given it too. */
// biome-ignore lint/suspicious/noEmptyInterface: see above
export interface Core {}

export type FeatureName = keyof Features;

type Part<Of, Key extends string> = Of extends { [Own in Key]: infer Value } ? Value : unknown;
type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** An entry of `Features`: what it declares, and the service that `install` gives to those that need it. */
export interface Declared<Declaration extends { needs: readonly string[] }, Service = object> {
  needs: Declaration["needs"][number];
  isRequired: Part<Declaration, "isRequired">;
  service: Service;
  events: Part<Declaration, "events">;
  npc: Part<Part<Declaration, "keys">, "npc">;
  player: Part<Part<Declaration, "keys">, "player">;
  personality: Part<Part<Declaration, "keys">, "personality">;
  rules: Part<Part<Declaration, "keys">, "rules">;
}

type Gathered<Names extends FeatureName, Key extends keyof Declared<never>> = Merged<
  { [Name in Names]: unknown extends Features[Name][Key] ? never : Features[Name][Key] }[Names]
>;

/** One sort of thing from every feature, such as their events or their keys of an NPC. */
export type AllDeclared<Key extends keyof Declared<never>> = Gathered<FeatureName, Key>;

/** Some features, those that they need, and so on. */
type Closure<Names, Found = never> = [Names] extends [never]
  ? Found
  : Closure<Exclude<Features[Names & FeatureName]["needs"], Found | Names>, Found | Names>;

/** What a part of a feature may use: the core, the features that it needs, and the `Own` parts that are made before it. */
export type Needs<Name extends FeatureName, Own extends keyof Features[Name]["service"] = never> = Core &
  Gathered<Closure<Features[Name]["needs"]>, "service"> &
  Pick<Features[Name]["service"], Own>;

/** The same once the feature is installed, as its commands find it. */
export type Services<Name extends FeatureName> = Needs<Name> & Features[Name]["service"];

type RequiredName = Closure<
  { [Name in FeatureName]: Features[Name]["isRequired"] extends true ? Name : never }[FeatureName]
>;

/** The services of the features that rooms rely on, and of the others if they are installed. */
export type FeatureServices = Gathered<RequiredName, "service"> &
  Partial<Gathered<Exclude<FeatureName, RequiredName>, "service">>;

export interface AllServices extends Core, FeatureServices {}
