/** Gives the plot the keyboard, as when the control that had it is about to go. */
export const focusPlot = () => document.getElementById("plot")?.focus({ preventScroll: true });
