// The fit as a curl command and as a scikit-learn script.

import { t } from "../../core/i18n.js";
import { featureName } from "../../core/names.js";
import { derive } from "../../core/points.js";
import { url } from "../../core/server.js";

/** @import { Fit } from "../../core/types.js" */

/** A shell limits the length of an argument, so a longer body goes through standard input. */
const LONGEST_ARGUMENT = 8000;

/** @param {string} text */
const forShell = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Fit} answer */
export function curlOf({ request: { view: _, ...body } }) {
  const json = JSON.stringify(body);
  const command = `curl ${forShell(url("fit"))} \\\n  -H 'Content-Type: application/json' \\\n`;
  return json.length > LONGEST_ARGUMENT
    ? `${command}  --data-binary @- <<'JSON'\n${json}\nJSON\n`
    : `${command}  -d ${forShell(json)}\n`;
}

/** @param {string} text */
const comment = (text) => text.replace(/(.{1,86})(\s+|$)/g, "# $1\n").trimEnd();

/** @param {(number | string)[]} values JSON's numbers and strings are also Python's, so a name stays a name. */
const list = (values) => `[${values.map((value) => JSON.stringify(value)).join(", ")}]`;

/** @param {Fit} answer */
function dataLines({ state, points, request }) {
  const { features, used, scaler } = derive(state);
  const rows = used.map(({ values }, i) => [
    ...features.map((k) => Number(values[k])),
    points[i].label,
    request.sample_weight?.[i] ?? 1,
  ]);
  const lines = [
    `features = ${list(features.map((k) => featureName(state.columns, k)))}`,
    comment(t("One row for each point: its features, its label and its weight.")),
    `rows = np.array([\n${rows.map((row) => `    ${list(row)},\n`).join("")}], dtype=float)`,
    "X, y, weight = rows[:, :-2], rows[:, -2], rows[:, -1]",
  ];
  if (scaler) {
    lines.push(
      `mean = np.array(${list(features.map((k) => scaler.offset[k]))})`,
      `deviation = np.array(${list(features.map((k) => scaler.spread[k]))})`,
      "X = (X - mean) / deviation",
    );
  }
  return lines;
}

/** @param {Fit} answer */
function modelLines({ request, result, C }) {
  const { kernel, gamma, degree, coef0 } = request;
  const needed = result.alpha.reduce(
    (most, alpha, i) => Math.max(most, alpha / (request.sample_weight?.[i] || 1)),
    0,
  );
  const penalty = C === "inf" ? 10 ** Math.ceil(Math.log10(needed) + 1) : C;
  const settings = Object.entries({ C: penalty, kernel, gamma, degree, coef0, tol: 1e-8 })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [
    ...(C === "inf"
      ? [comment(t("The hard margin: any C above the largest α gives the same answer as C = ∞."))]
      : []),
    `model = SVC(${settings.join(", ")})`,
    "used = np.flatnonzero(weight > 0)",
    "model.fit(X[used], y[used], sample_weight=weight[used])",
  ];
}

/** @param {Fit} answer */
export function scriptOf(answer) {
  const { w, b } = answer.result.hyperplane;
  const lines = [
    "import numpy as np",
    "from sklearn.svm import SVC",
    "",
    ...dataLines(answer),
    "",
    ...modelLines(answer),
    "",
    comment(
      t(
        "dual_coef_ is not α. It holds α·y, and only for the support vectors, whose rows are in support_. So it is negative in the class y = −1, and α is its absolute value.",
      ),
    ),
    "alpha = np.zeros(len(y))",
    "alpha[used[model.support_]] = np.abs(model.dual_coef_[0])",
    "slack = np.maximum(0, 1 - y * model.decision_function(X))",
    "",
    comment(
      t(
        "SVC stops near the optimum, so its last digits differ, and more so on features of unequal ranges. Where several α are optimal, it may choose others.",
      ),
    ),
    ...(w ? [`print("w =", model.coef_[0], "playground:", ${list(w)})`] : []),
    `print("b =", model.intercept_[0], "playground:", ${b})`,
    'print("support vectors (from 0):", np.flatnonzero(alpha))',
    'print("alpha:", alpha[alpha > 0])',
    'print("sum of slacks:", slack[used].sum())',
  ];
  return `${lines.join("\n")}\n`;
}
