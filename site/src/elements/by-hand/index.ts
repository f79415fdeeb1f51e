import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { answerRow, Exercise, exerciseStyles, verdict } from "../../exercises/exercise";
import type { Blank, ByHandView, Hint } from "../../generated/bridge";
import { equation, legend, probabilityOf } from "../../parts/explanation";
import { tokens } from "../../parts/format";
import { scrollable } from "../../parts/tables";
import { itemsOf, typedValue } from "../../widget/controls";
import { SENTENCE_MODELS } from "../../widget/model-controls";
import styles from "./styles.css";

const TASKS = {
  count: "Count this in the text above.",
  probability: "Work this out. Give a fraction, or two significant digits or more.",
  row: "Fill in this row of the table. Give fractions, or two significant digits or more.",
};

const hint = ({ text, symbols, equations }: Hint) =>
  html`<li><p>${text}</p>${symbols.length ? legend(symbols, true) : nothing}
    ${
      equations.length
        ? scrollable(
            "Working",
            equations.map(({ name, formula }) => equation(name, formula)),
          )
        : nothing
    }</li>`;

export class ByHandWidget extends Exercise<"by-hand"> {
  static override widgetName = "by-hand" as const;
  static override styles = exerciseStyles(styles);
  heading = "Work it by hand";
  protected override modelGroups = SENTENCE_MODELS;

  protected override inputs() {
    return this.prompt();
  }

  /** The answers and steps so far, unless they were for another question. */
  private work(round: string) {
    const { answers, steps } = this.settings;
    const current = ["", round].includes(this.settings.round);
    return current ? { answers, steps, round } : { answers: "", steps: "0", round };
  }

  private blank(
    { kind, context, blanks, is_score, round }: ByHandView,
    { word }: Blank,
    index: number,
  ) {
    const answers = itemsOf<string>(this.work(round).answers);
    const store = (event: Event) => {
      const typed = blanks.map((_, i) => (i === index ? typedValue(event) : (answers[i] ?? "")));
      this.remember({ ...this.work(round), answers: JSON.stringify(typed) });
    };
    const asked =
      kind === "count"
        ? html`c(${tokens([...context, word])})`
        : probabilityOf(word, context, is_score ? "score" : "P");
    return html`<label class="field medium"><strong>${asked}</strong>
      <input type="text" autocomplete="off" .value=${live(answers[index] ?? "")} @input=${store}></label>`;
  }

  private marks({ correct, blanks }: ByHandView) {
    if (correct === null || this.query.settings.answers !== this.settings.answers) return nothing;
    const line = ({ word, mark }: Blank) => {
      const said = mark.correct
        ? "Right."
        : mark.correct === null
          ? "Not answered yet."
          : `Not yet. ${mark.remark}`;
      return html`<p>${blanks.length > 1 ? html`${tokens([word])}: ` : nothing}${said}</p>`;
    };
    return verdict(correct, correct ? html`<p>Right.</p>` : blanks.map(line));
  }

  protected view(result: ByHandView) {
    const { settings } = this;
    const next = () => this.set({ seed: `${Number(settings.seed) + 1}`, answers: "", steps: "0" });
    const more = html`${result.steps_left ? html`<button @click=${() => this.set({ ...this.work(result.round), steps: `${result.steps.length + 1}` })}>Show a step</button>` : nothing}
      ${this.controls.isFixed("seed") ? nothing : html`<button @click=${next}>Next question</button>`}`;
    return html`<ol class="corpus">${result.lines.map((line) => html`<li>${tokens(line)}</li>`)}</ol>
      ${result.givens.length ? legend(result.givens, true) : nothing}
      <p>${TASKS[result.kind]}</p>
      ${answerRow(
        () => this.refresh(),
        "Check",
        result.blanks.map((blank, i) => this.blank(result, blank, i)),
        more,
      )}
      ${this.marks(result)}
      ${result.steps.length ? html`<ol class="steps">${result.steps.map(hint)}</ol>` : nothing}`;
  }

  protected announce({ correct, blanks, steps }: ByHandView) {
    const marked = correct ? "Right." : blanks.map(({ mark }) => mark.remark).join(" ");
    return `${marked} ${steps.at(-1)?.text ?? ""}`;
  }
}
