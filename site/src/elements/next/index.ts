import { html, nothing } from "lit";
import type { NextColumn, NextWord } from "../../generated/bridge";
import { count, orderName, significant, token, tokens } from "../../parts/format";
import { disclosure, table } from "../../parts/tables";
import { modelChoices, modelNamed, orderControl } from "../../widget/model-controls";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

/** The orders that supplied anything, highest first. */
const suppliers = (words: NextWord[]) =>
  [...(words[0]?.by_order.keys() ?? [])].filter((n) => words.some((w) => w.by_order[n])).reverse();

export class NextWidget extends Widget<"next"> {
  static override widgetName = "next" as const;
  static override styles = withStyles(styles);
  heading = "What comes next?";

  protected override inputs() {
    const { controls } = this;
    const others = modelChoices(["CS447", "Any order"]);
    return html`<div class="row">
      ${controls.text("context", "The sentence so far", { placeholder: "Type the start of a sentence" })}
      ${controls.select("versus", "Compare with", [["", "Nothing"], ...others])}
      ${modelNamed(this.settings.versus)?.has_order ? orderControl(controls, "versus-order", "Its order", this.settings.order) : nothing}
    </div>`;
  }

  private bar(column: NextColumn, side: number, index: number, longest: number) {
    const { word, probability, by_order } = column.next.words[index] as NextWord;
    const [extended, key] = [column.extended[index], `${side}:${index}`];
    const segments = [...by_order.entries()].reverse().map(([order, mass]) => {
      const width = (100 * mass) / longest;
      // The number names the order where colour cannot.
      return html`<span class="order-${order % 6}" .style=${`width: ${width}%`}>${width > 9 ? order : ""}</span>`;
    });
    const name =
      extended && !this.controls.isFixed("context")
        ? html`<button class="choice" title="Add this to the sentence" @click=${() => this.set({ context: extended })}>${token(word)}</button>`
        : html`<span class="choice">${token(word)}</span>`;
    return html`<li>${name}<span class="track" aria-hidden="true">${segments}</span>
      <button class="link" title="Explain this number" aria-expanded=${this.inspector.key === key}
        @click=${() => this.inspector.explain(key, [...column.next.context, word], column.settings)}
      >${significant(probability, 3)}</button></li>`;
  }

  private column(column: NextColumn, side: number, longest: number, named: boolean) {
    const { context, words, remainder, others } = column.next;
    const after = context.length ? html`after ${tokens(context)}` : "with no context";
    return html`<div class="stack">
      <p class="muted">${named ? html`<strong>${column.title}, order ${column.order}</strong>, ` : `${column.is_score ? "Score" : "Probability"} `}${after}</p>
      ${words.length ? nothing : html`<p class="note">A dead end: this model has never seen that context.</p>`}
      <ol class="bars">
        ${words.map((_, index) => this.bar(column, side, index, longest))}
        ${others ? html`<li class="rest muted"><span>${count(others)} others together</span><span>${significant(remainder, 3)}</span></li>` : nothing}
      </ol>
    </div>`;
  }

  protected view(columns: NextColumn[]) {
    const all = columns.flatMap((column) => column.next.words);
    const longest = Math.max(...all.map((word) => word.probability));
    const orders = [...new Set(columns.flatMap((column) => suppliers(column.next.words)))].sort(
      (a, b) => b - a,
    );
    const asTable = ({ title, next: { words } }: NextColumn) =>
      table(
        `${title}: what each order supplied`,
        ["Word", ...suppliers(words).map(orderName), "Total"],
        words.map((each) => [
          token(each.word),
          ...[...suppliers(words).map((n) => each.by_order[n] ?? 0), each.probability].map((p) =>
            significant(p),
          ),
        ]),
      );
    return html`<div class="columns">${columns.map((each, side) => this.column(each, side, longest, columns.length > 1))}</div>
      <div class="actions"><span class="muted">Supplied by</span>
        ${orders.map((n) => html`<span class="order order-${n % 6}">${n > 3 ? "" : `${n} · `}${orderName(n)}</span>`)}
        <span class="muted hint">Pick a ${this.settings.unit === "char" ? "character" : "word"} to go on, or a number to see why.</span></div>
      ${this.inspector.render()}
      ${disclosure("As a table", columns.map(asTable))}`;
  }

  protected announce([first]: NextColumn[]) {
    const best = first?.next.words[0];
    return best
      ? `The likeliest next word is ${best.word}, at ${significant(best.probability, 3)}.`
      : "A dead end.";
  }
}
