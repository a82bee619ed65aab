const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a grid of 24. Every kind of node and every status has one under its own name. */
const PATHS = {
  root: "M6 21V4h12l-3 4.5 3 4.5H6",
  control: "M10 6h10M10 12h10M10 18h10M4 6h1M4 12h1M4 18h1",
  decorator: "M12 3l9 9-9 9-9-9z",
  branch: "M3 12h5c4 0 3-6 7-6h6M8 12c4 0 3 6 7 6h6M18 3l3 3-3 3M18 15l3 3-3 3",
  action: "M13 3L5 14h6l-1 7 9-11h-7z",
  condition: "M7.5 8.5a4.5 4.5 0 1 1 7 3.7c-1.5 1-2.5 1.6-2.5 3.3M12 20v.1",
  data: "M5 9h14M5 15h14",
  subtree: "M9 3h6v6H9zM3 15h6v6H3zM15 15h6v6h-6zM12 9v3M6 15v-3h12v3",
  unknown: `${circle(12, 12, 9)}M6 18L18 6`,
  empty: "M12 6v12M6 12h12",

  running: "M7 4l13 8-13 8z",
  success: "M4 13l5 6L20 6",
  failure: "M5 5l14 14M19 5L5 19",
  halted: "M6 6h12v12H6z",
  stopping: "M6 3h12M6 21h12M7 3c0 10 10 8 10 18M17 3c0 10-10 8-10 18",
  sleeping: "M5 5h14L5 19h14",
  skipped: "M4 5l7 7-7 7M13 5l7 7-7 7",
  alert: "M12 3v11M12 21v.1",

  logo: "M6 12h3c3 0 2-5 5-5h4M9 12c3 0 2 5 5 5h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  more: `${circle(5, 12, 1)}${circle(12, 12, 1)}${circle(19, 12, 1)}`,
  close: "M6 6l12 12M18 6L6 18",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  fold: "M7 4l5 5 5-5M7 20l5-5 5 5",
  unfold: "M7 9l5-5 5 5M7 15l5 5 5-5",
  layoutDown: "M12 4v7M5 20v-9h14v9M12 11v9",
  layoutRight: "M4 12h7M20 5h-9v14h9M11 12h9",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  up: "M5 15l7-7 7 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  download: "M12 4v11M7 10l5 5 5-5M4 20h16",
  search: `${circle(10.5, 10.5, 6.5)}M16 16l5 5`,
  text: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  open: "M10 5H5v14h14v-5M14 4h6v6M20 4l-9 9",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  step: "M5 5l10 7-10 7zM19 5v14",
  back: "M19 5L9 12l10 7zM5 5v14",
  lastHalt: "M9 6l-6 6 6 6M13 8h8v8h-8z",
  nextHalt: "M15 6l6 6-6 6M3 8h8v8H3z",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  info: `${circle(12, 12, 9)}M12 11v5M12 8v.1`,
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M8 14h8",
  sun: `${circle(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5`,
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
