// Line drawings on a grid of 24.

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  overview: "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z",
  timeline: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  search: "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l5 5",
  ask: "M4 5h16v11h-9l-4 4v-4H4z",
  today: "M7 16a5 5 0 0 1 10 0M3 16h18M7 20h10M12 4v3M4.5 8.5l2 2M19.5 8.5l-2 2",
  people: "M6 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M3 20a6.5 5.5 0 0 1 13 0M16 5a3.3 3.3 0 0 1 0 6M18 15a5 5 0 0 1 3 5",
  cells: "M4 6h7M15 6h5M4 12h3M11 12h9M4 18h9M17 18h3",
  log: "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0M12 8v4l3 2",
  import: "M12 4v11M8 11l4 4 4-4M4 16v4h16v-4",
  settings: "M4 8h9M17 8h3M4 16h3M11 16h9M13 8a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 16a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  more: "M4 7h16M4 12h16M4 17h16",
  write: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  forget: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M13 20h7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  sent: "M7 17L17 7M9 7h8v8",
  yes: "M5 12.5l4.5 4.5L19 7.5",
  no: "M6 12h12",
  close: "M6 6l12 12M18 6L6 18",
};

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
