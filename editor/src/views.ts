import type { ComponentType } from "preact";
import type { Draft, ViewProps } from "./draft.js";

/** A way to see an open file, beside its form and its text. */
export interface Tab {
  title: string;
  appliesTo(draft: Draft): boolean;
  View: ComponentType<ViewProps>;
}

export type ScreenProps = Omit<ViewProps, "draft">;

/** A page of its own, listed in the top bar. */
export interface Screen {
  title: string;
  View: ComponentType<ScreenProps>;
}
