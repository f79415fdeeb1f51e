import { html, nothing } from "lit";
import type { PerplexityCell, PerplexityRow, PerplexityView } from "../../generated/bridge";
import { chart, chartDownloads } from "../../parts/chart";
import { count, fixed, tokens } from "../../parts/format";
import type { BarChart } from "../../parts/plots";
import { table } from "../../parts/tables";
import type { Choice } from "../../widget/controls";
import { orderControl } from "../../widget/model-controls";
import { Widget } from "../../widget/widget";

const SETS: Choice[] = [
  ["course", "CS447’s five"],
  ["general", "Any order"],
  ["all", "All"],
];

export class PerplexityWidget extends Widget<"perplexity"> {
  static override widgetName = "perplexity" as const;
  heading = "Perplexity";
  private openCell?: [row: number, column: number];

  protected override settingsChanged() {
    super.settingsChanged();
    this.openCell = undefined;
  }

  protected override inputs() {
    const listed = this.authored.models;
    const custom: Choice[] =
      listed && !SETS.some(([name]) => name === listed) ? [[listed, "Chosen"]] : [];
    const ordered = this.settings.models !== "course" && this.owns("order");
    return html`<div class="row">
      ${this.controls.tabs("models", "Models", [...custom, ...SETS])}
      ${ordered ? orderControl(this.controls) : nothing}
    </div>`;
  }

  private cell({ result, best }: PerplexityCell, row: number, column: number) {
    const open = this.openCell?.[0] === row && this.openCell[1] === column;
    const toggle = () => {
      this.openCell = open ? undefined : [row, column];
      this.inspector.close();
    };
    const value = fixed(result.perplexity);
    return html`${best ? html`<span class="tag good">lowest</span> ` : nothing}
      ${result.zeros ? html`<span class="muted">${count(result.zeros)} of ${count(result.tokens)} tokens get 0</span> ` : nothing}
      <button class="link" title="Explain this number" aria-expanded=${open} @click=${toggle}>${best ? html`<strong>${value}</strong>` : value}</button>`;
  }

  private working(row: PerplexityRow, { result }: PerplexityCell, test: string) {
    const zeros = result.commonest_zeros.map(({ context, word, occurrences }, i) => {
      const differences = { ...row.settings, "test-set": test };
      return html`<button aria-expanded=${this.inspector.key === `${i}`}
        @click=${() => this.inspector.explain(`${i}`, [...context, word], differences)}
      >${tokens([...context, word])} <span class="muted">×${count(occurrences)}</span></button>`;
    });
    const size = `${count(result.tokens)} scored tokens, ${count(result.unknown)} of them unknown words`;
    return html`<div class="panel">
      <p><strong>${row.title}</strong> on <bdi>${test}</bdi>: ${size}.</p>
      ${
        result.zeros
          ? html`<p>One probability of 0 makes perplexity infinite, and there are ${count(result.zeros)}. The commonest:</p>
            <div class="actions">${zeros}</div>`
          : html`<p>Their surprisals add up to ${fixed(result.bits, 4)} bits, so the perplexity is
              2<sup>${fixed(result.bits, 4)} / ${count(result.tokens)}</sup> = <strong>${fixed(result.perplexity, 7)}</strong>.</p>`
      }
    </div>${this.inspector.render()}`;
  }

  protected view({ tests, rows }: PerplexityView) {
    const body = rows.map((row, r) => [
      `${row.title}${row.caveat ? " *" : ""}`,
      ...tests.map((_, c) => (row.cells[c] ? this.cell(row.cells[c], r, c) : "none")),
    ]);
    const cells = rows.flatMap((row) =>
      row.cells.map(({ result }, c) => ({ row, result, test: tests[c] ?? "" })),
    );
    const bars: BarChart = {
      kind: "bars",
      label: "perplexity (lower is better)",
      bars: cells
        .filter(({ row }) => !row.caveat)
        .map(({ row, result, test }) => ({
          group: row.title,
          series: test,
          value: result.perplexity,
        })),
    };
    const csv = [
      ["model", "order", "file", "perplexity", "tokens", "unknown", "zeros"],
      ...cells.map(({ row, result: r, test }) => [
        row.name,
        row.order,
        test,
        r.perplexity,
        r.tokens,
        r.unknown,
        r.zeros,
      ]),
    ];
    const [r, c] = this.openCell ?? [-1, -1];
    const [row, cell] = [rows[r], rows[r]?.cells[c]];
    return html`${table("Perplexity of each model", ["Model", ...tests.map((name) => html`<bdi>${name}</bdi>`)], body)}
      ${rows.map(({ caveat }) => (caveat ? html`<p class="muted">* ${caveat}</p>` : nothing))}
      ${row && cell ? this.working(row, cell, tests[c] ?? "") : nothing}
      ${bars.bars.length ? this.controls.unlessHidden("chart", chart("The table above as bars", bars)) : nothing}
      ${chartDownloads("perplexity", bars, csv)}`;
  }

  protected announce({ rows }: PerplexityView) {
    const best = rows.find((row) => row.cells[0]?.best);
    return best ? `${best.title} has the lowest perplexity.` : "No model has a finite perplexity.";
  }
}
