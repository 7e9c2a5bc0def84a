import { h, set, svg } from "./dom.js";

/**
 * A line over evenly spaced values. The drawing stretches; its labels are text beside it.
 * @param {object} chart
 * @param {string} chart.label says in words what the line shows
 * @param {number[]} chart.values
 * @param {[low: number, high: number]} chart.range
 * @param {string[]} chart.ticks from the top down
 * @param {number} [chart.base] shade the two sides of this value apart
 * @param {{index: number, tone: string}[]} [chart.marks]
 * @param {(index: number) => void} [chart.onPick]
 */
export function lineChart({
  label,
  values,
  range: [low, high],
  ticks,
  base = low,
  marks = [],
  onPick,
}) {
  const last = Math.max(values.length - 1, 1);
  const x = (/** @type {number} */ index) => (100 * index) / last;
  const y = (/** @type {number} */ value) => (100 * (high - value)) / (high - low);
  const line = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  /** @type {(top: number, height: number, look: string) => SVGElement} */
  const shade = (top, height, look) =>
    svg(
      "svg",
      {
        y: top,
        width: 100,
        height,
        viewBox: `0 ${top} 100 ${height}`,
        preserveAspectRatio: "none",
      },
      svg("polygon", {
        class: look,
        points: `0,${y(base)} ${line} ${x(values.length - 1)},${y(base)}`,
      }),
    );
  const cursor = h("span", { class: "cursor", hidden: true });
  const plot = h(
    "div",
    "plot",
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shade(0, y(base), "above"),
      base > low && shade(y(base), 100 - y(base), "below"),
      svg("path", { class: "rule", d: "M0 50h100" }),
      svg("polyline", { points: line }),
    ),
    marks.map(({ index, tone }) =>
      h("span", {
        class: `dot ${tone}`,
        style: { left: `${x(index)}%`, top: `${y(values[index])}%` },
      }),
    ),
    cursor,
  );
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    onPick?.(
      Math.min(values.length - 1, Math.max(0, Math.round(((clientX - left) / width) * last))),
    );
  });
  const scale = h(
    "div",
    "scale",
    ticks.map((tick) => h("span", "", tick)),
  );
  return {
    element: h("div", { class: "chart", role: "img", "aria-label": label }, scale, plot),
    point: (/** @type {number} */ index) =>
      set(cursor, { hidden: false, style: { left: `${x(index)}%` } }),
  };
}
