/** Charts, drawn with Observable Plot. */
import * as Plot from "@observablehq/plot";
import { fixed, significant } from "./format";

export interface Point {
  x: number;
  y: number;
  series: string;
  label?: string;
}

export interface LineChart {
  kind: "lines";
  x: { label: string; log?: boolean; whole?: boolean };
  y: { label: string; log?: boolean };
  points: Point[];
  labelsBelow?: boolean;
}

export interface BarChart {
  kind: "bars";
  label: string;
  bars: { group: string; series: string; value: number }[];
}

export type Chart = LineChart | BarChart;

export interface Palette {
  series: string[];
  paper: string;
}

const SYMBOLS = ["circle", "square", "triangle", "diamond"];
const tick = (value: number) => significant(value, 3);

/** Round numbers in the range, as many as can all be labelled. Left alone, Plot labels only some. */
function logTicks(values: number[], most: number) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const decades = Array.from({ length: 60 }, (_, i) => i - 30);
  const choices = [
    [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9],
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1],
  ].map((leading) =>
    decades
      .flatMap((power) => leading.map((digits) => Number(`${digits}e${power}`)))
      .filter((value) => low <= value && value <= high),
  );
  const ticks = choices.find(({ length }) => length <= most) ?? [];
  return ticks.length > 1 ? { ticks, tickFormat: tick, text: tick } : { ticks: 3, tickFormat: "," };
}

function lines({ x, y, points, labelsBelow }: LineChart, width: number, palette: Palette) {
  const drawn = points.filter((point) => Number.isFinite(point.y));
  const series = [...new Set(points.map((point) => point.series))];
  const at = { x: "x", y: "y" };
  const halo = { stroke: palette.paper, strokeWidth: 4, fontWeight: 600 };
  const marked = drawn.filter((point) => point.label);
  const xs = points.map((point) => point.x);
  const [least, most] = [Math.min(...xs), Math.max(...xs)];
  const anchored = (side: (point: Point) => boolean, textAnchor: "start" | "middle" | "end") =>
    Plot.text(marked.filter(side), {
      ...at,
      ...halo,
      text: "label",
      fill: "currentColor",
      dy: labelsBelow ? 19 : -19,
      textAnchor,
    });
  const yTicks = y.log
    ? logTicks(
        drawn.map((point) => point.y),
        7,
      )
    : undefined;
  const scale = (log?: boolean) => ({ type: log ? "log" : "linear", ticks: 5 }) as const;
  return Plot.plot({
    width,
    height: Math.min(330, Math.max(250, width * 0.5)),
    marginLeft: 56,
    marginRight: series.length > 1 ? 70 : 24,
    marginTop: 34,
    marginBottom: 46,
    x: { ...scale(x.log), inset: 10, domain: [least, most] },
    y: { ...scale(y.log), insetTop: 22, insetBottom: labelsBelow ? 32 : 8 },
    color: { domain: series, range: palette.series },
    symbol: { domain: series, range: SYMBOLS },
    marks: [
      Plot.gridY({ ticks: yTicks?.ticks ?? 5 }),
      Plot.axisX({
        label: x.label,
        labelAnchor: "center",
        labelArrow: "none",
        tickFormat: tick,
        ticks: x.whole ? [...new Set(xs)] : width < 450 ? 3 : 5,
        ...(x.log ? logTicks(xs, width < 450 ? 5 : 8) : {}),
      }),
      Plot.axisY({
        label: y.label,
        labelArrow: "none",
        tickFormat: tick,
        ticks: 5,
        tickSize: 0,
        ...yTicks,
      }),
      Plot.line(drawn, { ...at, stroke: "series", strokeWidth: 2.2 }),
      Plot.dot(drawn, {
        ...at,
        fill: "series",
        symbol: "series",
        r: drawn.length > 40 ? 1.8 : 3.6,
      }),
      Plot.dot(marked, { ...at, stroke: "currentColor", r: 7.5 }),
      anchored((point) => point.x === least, "start"),
      anchored((point) => point.x > least && point.x < most, "middle"),
      anchored((point) => point.x === most && most > least, "end"),
      series.length > 1
        ? Plot.text(
            drawn,
            Plot.selectLast({
              ...at,
              ...halo,
              z: "series",
              text: "series",
              fill: "series",
              textAnchor: "start",
              dx: 12,
            }),
          )
        : null,
    ],
  });
}

function bars({ label, bars }: BarChart, width: number, palette: Palette) {
  const groups = [...new Set(bars.map((bar) => bar.group))];
  const series = [...new Set(bars.map((bar) => bar.series))];
  const length = ({ value }: { value: number }) => (Number.isFinite(value) ? value : 0);
  const named = series.length > 1;
  const at = { fy: "group", y: "series" };
  return Plot.plot({
    width,
    height: groups.length * (series.length * 19 + 28) + 64,
    marginLeft: 4,
    marginRight: named ? 135 : 70,
    marginTop: 18,
    marginBottom: 44,
    x: {
      label,
      labelAnchor: "center",
      labelArrow: "none",
      ticks: 4,
      tickFormat: tick,
      domain: [0, Math.max(1, ...bars.map(length))],
    },
    y: { axis: null, domain: series, padding: 0.14 },
    fy: {
      axis: null,
      domain: groups,
      paddingInner: 28 / (series.length * 19 + 28),
      paddingOuter: 0.1,
    },
    color: { domain: series, range: palette.series },
    marks: [
      Plot.text(groups, {
        fy: (group) => group,
        frameAnchor: "top-left",
        lineAnchor: "bottom",
        dy: -3,
        fontWeight: 600,
      }),
      Plot.barX(bars, { ...at, x: length, fill: "series", rx: 2 }),
      Plot.text(bars, {
        ...at,
        x: length,
        textAnchor: "start",
        dx: 6,
        text: (bar) => `${fixed(bar.value)}${named ? `  ${bar.series}` : ""}`,
      }),
    ],
  });
}

export function plot(chart: Chart, width: number, palette: Palette): Element {
  const svg = chart.kind === "lines" ? lines(chart, width, palette) : bars(chart, width, palette);
  // An inline style sheet breaks a strict content policy, and the table is the accessible form.
  svg.querySelector("style")?.remove();
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("font-size", "13");
  return svg;
}
