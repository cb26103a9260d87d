// What these panels keep in the state.

import { flag, oneOf } from "../../core/parse.js";
import { defineSlot } from "../../core/state.js";

export const tableOrder = defineSlot(
  "pointTable",
  { sort: "index", descending: false },
  {
    sort: oneOf(
      ...["index", "label", "weight", "alpha", "mu", "slack", "functional", "geometric", "role"],
      ...["target", "residual", "above", "below", "decision"],
    ),
    descending: flag,
  },
);

export const lossChoice = defineSlot(
  "loss",
  { curve: "hinge" },
  { curve: oneOf("hinge", "zero-one", "perceptron", "logistic", "absolute", "squared") },
);
