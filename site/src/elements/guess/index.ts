import { html, nothing } from "lit";
import { answerRow, Exercise, exerciseStyles, verdict } from "../../exercises/exercise";
import type { GuessView, Turn } from "../../generated/bridge";
import { direction, significant, token } from "../../parts/format";
import { disclosure, figures, table } from "../../parts/tables";
import { SENTENCE_MODELS } from "../../widget/model-controls";
import styles from "./styles.css";

const marked = (word: string, right: boolean) =>
  html`<span class=${right ? "good" : ""}>${right ? "✓ " : ""}${word ? token(word) : "nothing"}</span>`;

export class GuessWidget extends Exercise<"guess"> {
  static override widgetName = "guess" as const;
  static override styles = exerciseStyles(styles);
  heading = "Guess the next word";
  protected override modelGroups = SENTENCE_MODELS;

  private make(guess: string) {
    // The next word must be on screen before it is guessed at.
    if (!guess || !this.result || this.query.progress) return;
    const byCharacter = this.settings.unit === "char";
    const single = byCharacter ? /^(.|<\/s>)$/u : /^\s*\S+\s*$/;
    if (!single.test(guess)) {
      this.controls.refusal = `Guess one ${byCharacter ? "character" : "word"} at a time.`;
      return this.requestUpdate();
    }
    const guesses = JSON.stringify([...this.result.played.map((turn) => turn.guess), guess]);
    this.set({ guesses, round: this.result.round, guess: "" });
  }

  protected override inputs() {
    return this.prompt(
      html`<p>Neither you nor the model has trained on this text. One guess each per token.</p>`,
    );
  }

  private probability({ context, word, probability }: Turn, key: string) {
    return html`<button class="link" title="Explain this number" aria-expanded=${this.inspector.key === key}
      @click=${() => this.inspector.explain(key, [...context, word])}>${significant(probability, 3)}</button>`;
  }

  private question(context: string[]) {
    const text = context.slice(1).join(this.settings.unit === "char" ? "" : " ");
    return html`<p class="so-far" dir=${direction(context)}>${text} <span class="gap" role="img" aria-label="blank"></span></p>
      ${answerRow(
        () => this.make(this.settings.guess),
        "Guess",
        this.controls.text("guess", "Your guess", { deferred: true }),
        html`<button @click=${() => this.make("</s>")}>The sentence ends</button>`,
      )}`;
  }

  private finale({ your_score, model_score }: GuessView) {
    const outcome =
      your_score > model_score
        ? "You win."
        : your_score < model_score
          ? "The model wins."
          : "A draw.";
    const again = () => this.set({ seed: `${Number(this.settings.seed) + 1}`, guesses: "" });
    return html`<div class="actions"><p class="so-far">${outcome}</p><button class="primary" @click=${again}>Play again</button></div>`;
  }

  protected view(result: GuessView) {
    const last = result.played.at(-1);
    const rows = result.played.map((turn, i) => [
      token(turn.word),
      marked(turn.guess, turn.you_right),
      marked(turn.model_guess, turn.model_right),
      this.probability(turn, `${i}`),
    ]);
    return html`${result.context ? this.question(result.context) : this.finale(result)}
      ${
        last
          ? verdict(
              last.you_right,
              html`<p>It was ${token(last.word)}. The model guessed ${marked(last.model_guess, last.model_right)},
                and gave the right token ${this.probability(last, "last")}.</p>`,
            )
          : nothing
      }
      ${figures([
        ["You", result.your_score],
        ["The model", result.model_score],
        ["Played", `${result.played.length} of ${result.turns}`],
      ])}
      ${last ? disclosure("Every turn", table("Turns", ["Token", "You", "The model", "Its probability"], rows, "prose")) : nothing}
      ${this.inspector.render()}`;
  }

  protected announce({ played, context }: GuessView) {
    const last = played.at(-1);
    const told = last ? `${last.you_right ? "Right" : "No"}, it was ${last.word}. ` : "";
    return told + (context ? `Next: ${context.slice(1).join(" ")}` : "The game is over.");
  }
}
