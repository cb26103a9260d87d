// The columns of the Points table, and its order.

import { html } from "../../../vendor/lit-html.js";
import { computed } from "../../../vendor/signals.js";
import { fit } from "../../core/fit.js";
import { BLANK, fixed, num } from "../../core/format.js";
import { t } from "../../core/i18n.js";
import { flag, oneOf } from "../../core/parse.js";
import { defineSlot } from "../../core/state.js";
import { classMark } from "../../ui/widgets.js";
import { isWeighted, rows } from "../answer.js";
import { ROLE_NAMES } from "./point-case.js";

/** @import { Markup } from "../../core/types.js" */
/** @import { Row } from "../answer.js" */

/**
 * @typedef {object} Column
 * @property {keyof Row} key
 * @property {string} heading
 * @property {string} name
 * @property {(row: Row) => Markup} [cell] By default its number.
 * @property {() => boolean} [applies]
 */

const ROLES = Object.keys(ROLE_NAMES);
const isSoft = () => fit.value?.C !== "inf";

/**
 * About four characters. Only an exact zero reads as 0, since α > 0 is what makes a support vector.
 * @param {number | null} value
 */
export function cellText(value) {
  if (value === null) return BLANK;
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 0.0005 || size >= 1e5) return num(Number(value.toPrecision(1)), 1);
  return fixed(value, size < 0.01 ? 3 : size < 10 ? 2 : size < 100 ? 1 : 0);
}

/** @type {Column[]} */
const COLUMNS = [
  { key: "index", heading: "i", name: t("Number"), cell: ({ index }) => index + 1 },
  {
    key: "label",
    heading: "y",
    name: t("Class"),
    cell: ({ label }) => html`${classMark(label)}<span class="sr-only">${label > 0 ? "+1" : "−1"}</span>`,
  },
  {
    key: "weight",
    heading: "s",
    name: t("Weight"),
    cell: ({ weight }) => num(weight, 2),
    applies: () => isWeighted.value,
  },
  { key: "alpha", heading: "α", name: t("Multiplier of the margin constraint") },
  { key: "mu", heading: "μ", name: t("Multiplier of ξ ≥ 0"), applies: isSoft },
  { key: "slack", heading: "ξ", name: t("Slack"), applies: isSoft },
  { key: "functional", heading: "yf", name: t("Functional margin") },
  { key: "geometric", heading: "yf/‖w‖", name: t("Geometric margin") },
  {
    key: "role",
    heading: t("Role"),
    name: t("Where it lies against the band"),
    cell: ({ role, weight }) => (weight ? ROLE_NAMES[role] : t("left out")),
  },
];

const tableOrder = defineSlot(
  "pointTable",
  { sort: /** @type {keyof Row} */ ("index"), descending: false },
  { sort: oneOf(...COLUMNS.map(({ key }) => key)), descending: flag },
);

export const columns = computed(() => COLUMNS.filter((column) => column.applies?.() ?? true));

/** A column that has gone cannot hold the order. */
export const order = computed(() =>
  columns.value.some(({ key }) => key === tableOrder.value.sort)
    ? tableOrder.value
    : { sort: /** @type {keyof Row} */ ("index"), descending: false },
);

/** @param {keyof Row} key */
export function sortBy(key) {
  const { sort, descending } = order.peek();
  // Where most entries are 0, the large ones are what a reader is after.
  tableOrder.set({ sort: key, descending: key === sort ? !descending : key === "alpha" || key === "slack" });
}

export const sortedRows = computed(() => {
  const { sort, descending } = order.value;
  /** @param {Row} row */
  const rank = (row) => (sort === "role" ? ROLES.indexOf(row.role) : (row[sort] ?? 0));
  return rows.value.toSorted((a, b) => (descending ? rank(b) - rank(a) : rank(a) - rank(b)));
});
