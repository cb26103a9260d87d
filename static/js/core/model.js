// What is drawn of an answer.

/** @import { AnyFit, AnyRequest, FitResult, MachineResult, Model, Point } from "./types.js" */

/**
 * @param {Point[]} points
 * @param {AnyRequest} request
 * @param {MachineResult} result
 * @returns {Model}
 */
function machineModel(points, { view }, result) {
  const { w, b } = result.hyperplane;
  const { slack, decision, field } = result;
  const isFlat = hasNoBoundary(result);
  return {
    points,
    w: !isFlat && w?.length === 2 ? [w[0], w[1]] : null,
    b,
    curves: isFlat ? null : result.curves,
    field: !isFlat && field && view ? { x: view.x, y: view.y, values: field } : null,
    slack,
    decision,
  };
}

/**
 * Whether w = 0, so that f is the same everywhere. An indefinite kernel may have a boundary but no width.
 * @param {MachineResult} result
 */
export const hasNoBoundary = ({ margin, squared_norm }) => margin?.width === null && squared_norm >= 0;

/**
 * @param {{points: Point[], request: AnyRequest, result: FitResult}} answer Of two classes.
 * @returns {Model}
 */
export const modelOf = ({ points, request, result }) => ({
  ...machineModel(points, request, result),
  alpha: result.alpha,
  roles: result.roles,
});

/**
 * Its `alpha` is above 0 at the support vectors.
 * @param {AnyFit} answer
 * @returns {Model}
 */
export function anyModelOf(answer) {
  if (answer.kind === "binary") return modelOf(answer);
  const { points, request } = answer;
  if (answer.kind === "multiclass") {
    const alpha = points.map(() => 0);
    for (const index of answer.result.support_vectors) alpha[index] = 1;
    return { points, w: null, b: 0, curves: null, field: null, alpha };
  }
  const alpha = answer.kind === "regress" ? answer.result.dual_coef.map(Math.abs) : answer.result.alpha;
  return { ...machineModel(points, request, answer.result), alpha };
}
