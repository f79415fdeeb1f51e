import { html, nothing } from "lit";
import type { SweepPoint, SweepView } from "../../generated/bridge";
import { chart, chartDownloads } from "../../parts/chart";
import { fixed, significant } from "../../parts/format";
import type { LineChart } from "../../parts/plots";
import { disclosure, table } from "../../parts/tables";
import { orderControl } from "../../widget/model-controls";
import { testSetControl } from "../../widget/text-controls";
import { Widget } from "../../widget/widget";

const MEASURES = {
  divergence: "Plain sum over contexts",
  weighted: "Weighted by context frequency",
};
type Measure = keyof typeof MEASURES;

export class SweepWidget extends Widget<"sweep"> {
  static override widgetName = "sweep" as const;
  heading = "Gamma sweep";
  protected override readsStream = true;

  protected override inputs() {
    const { controls, result } = this;
    const range =
      this.settings.range === "course"
        ? [
            controls.number("min", "First x", { min: 1, step: 1 }),
            controls.number("max", "Last x", { min: 1, step: 1 }),
          ]
        : [
            controls.number("lowest", "Lowest γ"),
            controls.number("highest", "Highest γ"),
            controls.number("steps", "Steps", { min: 2, step: 1 }),
          ];
    return html`<div class="row">
      ${controls.tabs("range", "Range", [
        ["course", "γ = 1/x"],
        ["log", "Logarithmic"],
      ])}
      ${range} ${orderControl(controls, "ngram")} ${testSetControl(controls, result?.tests, result?.test)}
    </div>`;
  }

  protected view({ points, least_divergence, least_weighted }: SweepView) {
    const least = { divergence: least_divergence, weighted: least_weighted };
    const csv = [
      ["gamma", "divergence", "weighted"],
      ...points.map((p) => [p.gamma, p.divergence, p.weighted]),
    ];
    const figure = (measure: Measure) => {
      const lines: LineChart = {
        kind: "lines",
        labelsBelow: true,
        x: { label: "gamma", log: true },
        y: { label: `${measure === "weighted" ? "weighted" : "plain"} divergence (bits)` },
        points: points.map((point, i) => ({
          x: point.gamma,
          y: point[measure],
          series: measure,
          label: i === least[measure] ? `minimum at ${significant(point.gamma, 3)}` : undefined,
        })),
      };
      return html`<div><strong>${MEASURES[measure]}</strong>
        ${chart(`${MEASURES[measure]}, against gamma`, lines)} ${chartDownloads(`sweep-${measure}`, lines, csv)}</div>`;
    };
    const cell = (point: SweepPoint, index: number, measure: Measure) =>
      html`${index === least[measure] ? html`<span class="tag good">minimum</span> ` : nothing}${fixed(point[measure], 6)}`;
    const rows = points.map((p, i) => [
      significant(p.gamma),
      cell(p, i, "divergence"),
      cell(p, i, "weighted"),
    ]);
    const atEdge = Object.values(least).some((index) => index === 0 || index === points.length - 1);
    return html`<div class="columns">${figure("divergence")}${figure("weighted")}</div>
      ${atEdge ? html`<p class="muted">A minimum at the edge of the range may only be the best so far: try a wider range.</p>` : nothing}
      ${disclosure("As a table", table("Divergence at each gamma", ["Gamma", ...Object.values(MEASURES)], rows))}`;
  }

  protected announce({ points, least_divergence }: SweepView) {
    return `The plain divergence is least at gamma ${significant(points[least_divergence]?.gamma ?? 0)}.`;
  }
}
