import { useRemembered } from "../../controls/use-remembered.js";
import type { ScreenProps } from "../../views.js";
import { Outdated, usePicture } from "../use-picture.js";
import { DayPicker, TimeSlider } from "./clock.js";
import { Everyone } from "./everyone.js";
import { MONDAY_NOON } from "./time.js";

export function DayScreen({ catalog }: ScreenProps) {
  const [moment, setMoment] = useRemembered("moment", MONDAY_NOON);
  const { picture: people = [], problem } = usePicture("everyone", moment);
  return (
    <div class="picture">
      <div class="row wrapping">
        <div class="grow">
          <h1>Where everyone will be</h1>
          <p class="muted">By the saved routines. Pick someone to follow them from map to map.</p>
        </div>
        <DayPicker {...{ moment, setMoment }} />
      </div>
      <Outdated problem={problem} />
      <div class="card timeline bare">
        <TimeSlider {...{ moment, setMoment }} />
      </div>
      <Everyone {...{ people, catalog }} zones={Object.keys(catalog.zones)} />
    </div>
  );
}
