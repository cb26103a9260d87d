// In a link the rows are turned into columns, which pack smaller.

import { t } from "../../core/i18n.js";
import { placesInVersion1 } from "../../core/migration.js";
import * as parse from "../../core/parse.js";
import { widthOf } from "../../core/rows.js";

/** @import { State } from "../../core/types.js" */

const column = parse.listOf(parse.nullable(parse.number()));
const table = parse.listOf(column);

export const damaged = () =>
  new parse.StateError(t("It is damaged or was cut short. Ask for the whole link again."));

/** @param {unknown[][]} columns */
function checkLengths(columns) {
  if (columns.some(({ length }) => length !== columns[0].length)) throw damaged();
}

/** @param {State} state */
export function toColumns({ rows, ...rest }) {
  const columns = {
    values: Array.from({ length: widthOf(rest.columns) }, (_, k) => rows.map(({ values }) => values[k])),
    class: rows.map((row) => row.class),
    weight: rows.map(({ weight }) => weight),
    target: rows.map(({ target }) => target ?? null),
    test: rows.map(({ test }) => (test ? 1 : 0)),
  };
  return { ...rest, rows: columns };
}

const rowColumns = parse.record({
  values: table,
  class: column,
  weight: column,
  target: column,
  test: column,
});

/** @param {Record<string, unknown>} json */
function withRows({ rows: written, ...rest }) {
  const { values, class: classes, weight, target, test } = rowColumns(written, "state.rows");
  checkLengths([classes, weight, target, test, ...values]);
  const rows = classes.map((index, i) => ({
    values: values.map((own) => own[i]),
    class: index,
    weight: weight[i],
    target: target[i] ?? undefined,
    test: test[i] ? true : undefined,
  }));
  return { ...rest, rows };
}

const pointColumns = parse.record({ x: column, y: column, label: column, weight: column, features: table });

/**
 * Version 1 wrote null for an x or a y that follows from the features.
 * @param {Record<string, unknown>} json
 */
function withPoints({ points: written, ...rest }) {
  const placeOf = placesInVersion1(rest.slots);
  const { x, y, label, weight, features } = pointColumns(written, "state.points");
  checkLengths([label, x, y, weight, ...features]);
  const points = label.map((_, i) => {
    const values = features.flatMap((own) => own[i] ?? []);
    const row = values.length ? values : undefined;
    const place = { x: x[i] ?? placeOf(row, 0), y: y[i] ?? placeOf(row, 1) };
    return { ...place, label: label[i], weight: weight[i], features: row };
  });
  return { ...rest, points };
}

/**
 * The JSON of a state, of the version that the link has.
 * @param {unknown} json
 */
export function fromColumns(json) {
  const given = parse.object(json, "state");
  return given.version === 1 ? withPoints(given) : withRows(given);
}
