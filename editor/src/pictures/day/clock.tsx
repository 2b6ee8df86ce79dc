import { clock, DAY, DAYS, type Moment, span } from "./time.js";

const HOURS = [0, 3, 6, 9, 12, 15, 18, 21];

export interface MomentProps {
  moment: Moment;
  setMoment(moment: Moment): void;
}

export const DayPicker = ({ moment, setMoment }: MomentProps) => (
  <div class="day-picker">
    {DAYS.map((name, day) => (
      <button
        type="button"
        key={name}
        aria-label={name}
        aria-pressed={day === moment.day}
        onClick={() => setMoment({ ...moment, day })}
      >
        {name.slice(0, 3)}
      </button>
    ))}
  </div>
);

/** A row of a timeline. */
export const TimeSlider = ({ moment, setMoment }: MomentProps) => (
  <div class="lane time-slider">
    <strong>
      {DAYS[moment.day]} {clock(moment.minute)}
    </strong>
    <div>
      {HOURS.map((hour) => (
        <span key={hour} style={span(hour * 60, hour * 60)}>
          {clock(hour * 60)}
        </span>
      ))}
      <input
        type="range"
        aria-label="Time of day"
        aria-valuetext={clock(moment.minute)}
        min={0}
        max={DAY - 1}
        value={moment.minute}
        onInput={({ currentTarget }) => setMoment({ ...moment, minute: currentTarget.valueAsNumber })}
      />
    </div>
  </div>
);
