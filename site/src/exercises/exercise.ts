import { html, nothing } from "lit";
import { saveState, stateOf } from "../share/state";
import { itemsOf } from "../widget/controls";
import { Widget, withStyles } from "../widget/widget";
import type { WidgetName } from "../widget/widget-state";
import styles from "./styles.css";

export const exerciseStyles = (...own: string[]) => withStyles(styles, ...own);

export const verdict = (correct: boolean | null, content: unknown) =>
  html`<div class="verdict ${correct ? "right" : "wrong"}">
    <span aria-hidden="true">${correct ? "✓" : "✗"}</span><div class="stack">${content}</div></div>`;

/** Submits by its button or by Enter. A real form would be blocked in a sandboxed frame. */
export const answerRow = (
  submit: () => void,
  label: string,
  fields: unknown,
  more: unknown = nothing,
) =>
  html`<div class="row" @keydown=${(event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing && event.target instanceof HTMLInputElement)
      submit();
  }}>${fields}<button class="primary" @click=${submit}>${label}</button>${more}</div>`;

/** What the exercises share: the author's prompt and hints, and downloading the work. */
export abstract class Exercise<N extends WidgetName> extends Widget<N> {
  static override styles = exerciseStyles();

  override readonly answerSettings = [
    "answer",
    "answers",
    "steps",
    "round",
    "guess",
    "guesses",
    "code",
    "step",
    "reveal",
    "hints-shown",
  ];

  /** Further buttons for the last row. */
  protected tools(): unknown {
    return nothing;
  }

  protected prompt(otherwise: unknown = nothing) {
    const written = this.controls.value("prompt");
    return written ? html`<p class="prompt" dir="auto">${written}</p>` : otherwise;
  }

  protected override extras() {
    const hints = itemsOf<string>(this.controls.value("hints"));
    const shown = Number(this.controls.value("hints-shown")) || 0;
    return html`${shown ? html`<ol class="stack" aria-live="polite">${hints.slice(0, shown).map((hint) => html`<li class="note" dir="auto">${hint}</li>`)}</ol>` : nothing}
      <div class="actions tools">
        ${shown < hints.length ? html`<button class="quiet" @click=${() => this.remember({ "hints-shown": `${shown + 1}` })}>Hint ${shown + 1} of ${hints.length}</button>` : nothing}
        ${this.tools()}
        <button class="quiet" @click=${() => saveState(stateOf(this))}>Download my work</button>
      </div>`;
  }
}
