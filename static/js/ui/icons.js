// Stroked paths for a 24 × 24 box.

export const ICONS = {
  layers: "M12 4l9 5-9 5-9-5zM3.5 14.5L12 19.5l8.5-5",
  expand: "M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7",
  shrink: "M19 11h-6V5M13 11l7-7M5 13h6v6M11 13l-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 010 10H10",
  redo: "M15.5 5L20 9.5 15.5 14M20 9.5H9.5a5 5 0 000 10H14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.01",
  snap: "M8 3v18M16 3v18M3 8h18M3 16h18",
  spray: "M5 11h7v10H5zM7 11V7h3v4M14 6h.01M17 4h.01M17 8h.01M20 3h.01M20 6.5h.01M20 10h.01",
  erase: "M9 20l-5-5L14.5 4.5l6 6L11 20H9zM9 10l6 6M11 20h9",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  pencil: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  shuffle: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  keyboard: "M3 6h18v12H3zM7 10h.01M10.3 10h.01M13.7 10h.01M17 10h.01M8 14h8",
  projector: "M3 4h18M5 4v11h14V4M12 15v3M8 21l4-3 4 3",
};
