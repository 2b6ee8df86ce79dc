import type { ComponentProps } from "preact";

const PATHS = {
  add: "M8 3v10M3 8h10",
  remove: "M4 4l8 8M12 4l-8 8",
  bin: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  find: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5L14 14",
  up: "M8 13V3M4 7l4-4l4 4",
  down: "M8 3v10M4 9l4 4l4-4",
  open: "M5 11l6-6M6 5h5v5",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3l-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  options: "M2 5h6m3 0h3M2 11h3m3 0h6M9.5 3v4M6.5 9v4",
  chevron: "M4.5 6.5L8 10l3.5-3.5",
};

export const Icon = ({ name }: { name: keyof typeof PATHS }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

type Props = { icon: keyof typeof PATHS; label: string } & ComponentProps<"button">;

export const IconButton = ({ icon, label, ...button }: Props) => (
  <button type="button" class="quiet icon-button" aria-label={label} title={label} {...button}>
    <Icon name={icon} />
  </button>
);
