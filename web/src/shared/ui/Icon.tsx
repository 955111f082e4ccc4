import type { ComponentProps } from "preact";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  rewind: "M20 6l-6 6 6 6M13 6l-6 6 6 6M4 6v12",
  skip: "M4 6l6 6-6 6M11 6l6 6-6 6M20 6v12",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1M5 11.5v1M12 11.5v1M19 11.5v1",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9.5l4.5 5M21.5 9.5l-4.5 5",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  board: "M4 4h16v16H4zM4 9h16M4 14.5h16M10 4v16",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  book: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13",
  again: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
  cards:
    "M10 4h9a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM6 7L2.5 8l3 11.5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  tick: "M5 13l5 5 9-11",
  flag: "M6 22V3l14 5.5L6 14",
  crown: "M4 18L3 7l5.5 4L12 4l3.5 7L21 7l-1 11z",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  plus: "M12 5v14M5 12h14",
  pen: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  link: "M10 14l4-4M8 11l-2.5 2.5a3.5 3.5 0 0 0 5 5L13 16M16 13l2.5-2.5a3.5 3.5 0 0 0-5-5L11 8",
  undo: "M9 6l-5 5 5 5M4 11h10a5 5 0 0 1 5 5v3",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-5 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  send: "M4 4l17 8-17 8 3-8zM7 12h7",
  people:
    "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM3 19a6 5 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 14.5c2 .8 3 2.5 3 4.5",
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM11 18h2",
  wifi: "M3 9.5a13 13 0 0 1 18 0M6 13a8.7 8.7 0 0 1 12 0M9 16.3a4.4 4.4 0 0 1 6 0M12 19.5v.1",
  screen: "M3 5h18v11H3zM9 20h6M12 16v4",
  shield: "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6zM9 12l2 2 4-4",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  first: "M18 5l-7 7 7 7M6 5v9M6 18v.5",
  last: "M6 5l7 7-7 7M18 5v9M18 18v.5",
  printer: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps extends Omit<ComponentProps<"button">, "role"> {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, children, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
      {children}
    </button>
  );
}
