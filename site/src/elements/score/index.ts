import { html, nothing } from "lit";
import type { ScoreView, TypedToken } from "../../generated/bridge";
import { direction, fixed, significant, token, tokens } from "../../parts/format";
import { rove } from "../../parts/roving";
import { figures } from "../../parts/tables";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

export class ScoreWidget extends Widget<"score"> {
  static override widgetName = "score" as const;
  static override styles = withStyles(styles);
  heading = "Score a sentence";

  protected override inputs() {
    return this.controls.text("sentence", "Sentence", { example: this.result?.sentence });
  }

  private chip(each: TypedToken, index: number, tallest: number) {
    const key = `${index}`;
    const height = `height: ${Math.min(100, (100 * each.surprisal) / tallest)}%`;
    return html`<button class="chip ${each.probability ? "" : "zero"}" tabindex=${index ? -1 : 0}
      aria-expanded=${this.inspector.key === key}
      @click=${() => this.inspector.explain(key, [...each.context, each.word])}>
      <span class="column"><span .style=${height}></span></span>
      ${token(each.word)}
      <span class="probability">${significant(each.probability, 3)}</span>
      <small dir="ltr">${fixed(each.surprisal, 1)} bits</small>
      ${each.unknown ? html`<small>unknown</small>` : nothing}
    </button>`;
  }

  protected view(result: ScoreView) {
    const tallest = Math.max(
      1,
      ...result.tokens.map((each) => each.surprisal).filter(Number.isFinite),
    );
    const isScore = result.perplexity === null;
    const zeros = result.tokens.filter((each) => !each.probability).slice(0, 5);
    return html`<div class="chips" role="group" aria-label="Tokens" @keydown=${rove}
        dir=${direction(result.tokens.map(({ word }) => word))}>
        ${result.tokens.map((each, index) => this.chip(each, index, tallest))}
      </div>
      <p class="muted">Taller bars are more surprising. Select a token to see why.
        ${this.settings.model.startsWith("cis530") && this.settings.order !== "1" ? "This model has no start marker, so the sentence’s opening is only context." : ""}</p>
      ${this.inspector.render()}
      ${
        zeros.length
          ? html`<p class="note">The sentence is impossible, because this model gives 0 to
              ${zeros.map((each, i) => html`${i ? ", " : ""}“${tokens([...each.context, each.word])}”`)}.</p>`
          : nothing
      }
      ${figures([
        [isScore ? "Score (not a probability)" : "Sentence probability", result.probability],
        ["Total surprisal", `${fixed(result.bits)} bits`],
        ["Perplexity", result.perplexity === null ? "none" : fixed(result.perplexity)],
      ])}`;
  }

  protected announce({ probability }: ScoreView) {
    return `The sentence has probability ${probability}.`;
  }
}
