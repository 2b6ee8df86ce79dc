import { type Look, sheetUrl } from "../pictures.js";

/** The standing, south-facing frame of a creature's sheet. */
export const Portrait = ({ look }: { look: Look }) => (
  <div class="portrait">
    <div>
      <img src={sheetUrl(look)} alt="" />
    </div>
  </div>
);
