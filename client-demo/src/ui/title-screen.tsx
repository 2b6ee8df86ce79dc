import type { ComponentChildren } from "preact";
import { STAND_IN_SHEETS } from "../pictures.js";

export const TitleScreen = ({ children }: { children: ComponentChildren }) => (
  <div class="title-screen">
    <div class="street">
      {STAND_IN_SHEETS.map((url, index) => (
        <div key={url} class="passer-by" style={{ backgroundImage: `url(${url})`, "--place": index }} />
      ))}
    </div>
    <h1>Populace</h1>
    <p class="motto">A small world that gets on with its day.</p>
    {children}
  </div>
);
