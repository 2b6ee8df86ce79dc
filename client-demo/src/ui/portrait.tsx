import { type Look, served, sheetUrl } from "../pictures.js";

/** The `picture` if there is one, or else the standing, south-facing frame of the creature's sheet. */
export const Portrait = ({ look, picture }: { look: Look; picture?: string }) => (
  <div class="portrait">
    {picture ? (
      <img src={served(picture)} alt="" />
    ) : (
      <div>
        <img src={sheetUrl(look)} alt="" />
      </div>
    )}
  </div>
);
