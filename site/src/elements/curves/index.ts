import { html, nothing } from "lit";
import type { CurvesView, Rank } from "../../generated/bridge";
import { chart, chartDownloads } from "../../parts/chart";
import { count, fixed, significant, token, visible } from "../../parts/format";
import type { LineChart } from "../../parts/plots";
import { disclosure, table } from "../../parts/tables";
import { orderControl, SENTENCE_MODELS } from "../../widget/model-controls";
import { testSetControl } from "../../widget/text-controls";
import { Widget } from "../../widget/widget";

function rankFrequency(ranks: Rank[]) {
  const lines: LineChart = {
    kind: "lines",
    x: { label: "rank", log: true },
    y: { label: "count", log: true },
    points: ranks.map(({ rank, count, word }) => ({
      x: rank,
      y: count,
      series: "count",
      label: [1, 10, 100].includes(rank) ? `“${visible(word)}”` : undefined,
    })),
  };
  const rows = ranks.map((each) => [count(each.rank), token(each.word), count(each.count)]);
  return html`${chart("Each word’s count against its rank", lines)}
    <p class="muted">Both axes are logarithmic. Past rank 100, about one rank in twenty is drawn.</p>
    ${disclosure("As a table", table("Ranks", ["Rank", "Word", "Count"], rows))}
    ${chartDownloads("rank-frequency", lines, [["rank", "word", "count"], ...ranks.map((r) => [r.rank, r.word, r.count])])}`;
}

export class CurvesWidget extends Widget<"curves"> {
  static override widgetName = "curves" as const;
  heading = "Curves";
  protected override modelGroups = SENTENCE_MODELS;

  protected override get modelInSetUp() {
    return this.settings.curve !== "rank";
  }

  protected override willUpdate() {
    super.willUpdate();
    this.usesOrder = this.settings.curve !== "order";
  }

  protected override inputs() {
    const { controls, result } = this;
    return html`<div class="row">
      ${controls.tabs("curve", "Curve", [
        ["order", "Order"],
        ["size", "Training size"],
        ["parameter", "Parameter"],
        ["rank", "Rank and frequency"],
      ])}
      ${this.settings.curve === "order" ? orderControl(controls, "max-order", "Up to order") : nothing}
      ${testSetControl(controls, result?.tests, result?.test)}
    </div>`;
  }

  protected view({ axis, logarithmic, points, ranks, sampled }: CurvesView) {
    if (axis === "rank") return rankFrequency(ranks);
    const lines: LineChart = {
      kind: "lines",
      x: { label: axis, log: logarithmic, whole: axis === "order" },
      y: { label: "perplexity", log: true },
      points: (["test", "training"] as const).flatMap((series) =>
        points.map((p) => ({ x: p.x, y: p[series], series })),
      ),
    };
    const infinite = points.filter((p) => !Number.isFinite(p.test)).map((p) => significant(p.x));
    const rows = points.map((p) => [significant(p.x), fixed(p.training), fixed(p.test)]);
    return html`${chart(`Training and test perplexity against ${axis}`, lines)}
      ${infinite.length ? html`<p class="note">Test perplexity is infinite at ${axis} ${infinite.join(", ")}: some test n-gram has probability 0.</p>` : nothing}
      ${sampled ? html`<p class="muted">Training perplexity is measured on evenly spaced training sentences.</p>` : nothing}
      ${disclosure("As a table", table("Perplexities", [axis, "Training", "Test"], rows))}
      ${chartDownloads(`perplexity-by-${this.settings.curve}`, lines, [[axis, "training", "test"], ...points.map((p) => [p.x, p.training, p.test])])}`;
  }

  protected announce({ axis }: CurvesView) {
    return `The curve against ${axis} is drawn, with a table below it.`;
  }
}
