import { html, nothing } from "lit";
import type { Cell, CountsView, GridRow } from "../../generated/bridge";
import { count, fixed, significant, token } from "../../parts/format";
import { rove } from "../../parts/roving";
import { table } from "../../parts/tables";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

const NOTES: Record<string, string> = {
  counts:
    "How often each column’s word follows each row’s. Select a count to see its training lines.",
  probabilities: "The probability of each column’s word after each row’s. Select one to see why.",
  adjusted:
    "Each probability times its row’s total: the count that smoothing acts as if it had seen. Beneath is what it gave (+) or took (−).",
};
const signed = (change: number) => `${change < 0 ? "−" : "+"}${significant(Math.abs(change), 2)}`;

export class CountsWidget extends Widget<"counts"> {
  static override widgetName = "counts" as const;
  static override styles = withStyles(styles);
  heading = "Bigram table";
  protected override usesOrder = false;

  protected override inputs() {
    return html`<div class="row">
      ${this.controls.text("words", "Words", { example: this.result?.words })}
      ${this.controls.tabs("show", "Show", [
        ["counts", "Counts"],
        ["probabilities", "Probabilities"],
        ["adjusted", "Adjusted counts"],
      ])}
    </div>`;
  }

  private cell(row: GridRow, cell: Cell, word: string, first: boolean) {
    const { show } = this.settings;
    const [gram, key] = [[row.word, word], JSON.stringify([row.word, word])];
    const open = () =>
      show === "counts"
        ? this.inspector.showLines(key, gram, { order: "2" })
        : this.inspector.explain(key, gram, { order: "2" });
    const value = { counts: cell.count, probabilities: cell.probability }[show] ?? cell.adjusted;
    return html`<button class=${cell.count ? "seen" : ""} tabindex=${first ? 0 : -1}
      aria-expanded=${this.inspector.key === key} @click=${open}>
      ${value >= 100 ? fixed(value, 0) : significant(value, 2)}
      ${show === "adjusted" && cell.change ? html`<small>${signed(cell.change)}</small>` : nothing}
    </button>`;
  }

  protected view({ columns, rows }: CountsView) {
    const adjusted = this.settings.show === "adjusted";
    const body = rows.map((row, r) => [
      token(row.word),
      ...row.cells.map((cell, c) => this.cell(row, cell, columns[c] ?? "", r + c === 0)),
      html`<span class="muted">${count(row.total)}</span>`,
      ...(adjusted ? [html`<span class="muted">${significant(row.taken, 3)}</span>`] : []),
    ]);
    const head = [
      "after",
      ...columns.map(token),
      "Row total",
      ...(adjusted ? ["Moved to unseen"] : []),
    ];
    return html`<div data-columns=${columns.length} @keydown=${rove}>${table("Bigrams", head, body, "grid")}</div>
      <p class="muted">${NOTES[this.settings.show]}</p>
      ${this.inspector.render()}`;
  }

  protected announce({ rows }: CountsView) {
    return `The table shows ${this.settings.show} for ${rows.length} contexts.`;
  }
}
