// Stroked paths for a 24 × 24 box.

export const DATA_ICONS = {
  import: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  export: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  share:
    "M10 14a4.2 4.2 0 006 0l3.5-3.5a4.2 4.2 0 00-6-6L12 6M14 10a4.2 4.2 0 00-6 0l-3.5 3.5a4.2 4.2 0 006 6L12 18",
};
