import { html, nothing } from "lit";
import { answerRow, Exercise, verdict } from "../../exercises/exercise";
import type { CheckView } from "../../generated/bridge";
import { saveFile } from "../../parts/files";
import { isOn } from "../../widget/controls";
import { SENTENCE_MODELS } from "../../widget/model-controls";
import { Query } from "../../widget/query";
import { status } from "../../widget/status";
import { testSetControl } from "../../widget/text-controls";

export class CheckNumberWidget extends Exercise<"check-number"> {
  static override widgetName = "check-number" as const;
  heading = "Check my number";
  protected override modelGroups = SENTENCE_MODELS;
  private texts = new Query(this, "text-files");

  protected override settingsChanged() {
    this.texts.clear();
  }

  protected override inputs() {
    const { controls, settings } = this;
    const last = this.query.last?.result;
    const ofSentence = settings.quantity === "sentence";
    const label = ofSentence ? "Your sentence probability" : "Your perplexity";
    return html`${this.prompt(html`<p>Run your own program on this text and model, and type what it gave, with all its digits.</p>`)}
      <div class="row">
        ${controls.tabs("quantity", "Quantity", [
          ["perplexity", "Perplexity"],
          ["sentence", "Sentence probability"],
        ])}
        ${ofSentence ? controls.text("sentence", "Sentence", { example: last?.sentence }) : testSetControl(controls, last?.tests, last?.test)}
      </div>
      ${answerRow(() => this.refresh(), "Check", controls.text("answer", label, { deferred: true }))}`;
  }

  protected view({ correct, verdict: said, causes, right_value }: CheckView) {
    // A verdict on the last number must not stand under a new one.
    const current = said && this.query.settings.answer === this.settings.answer;
    const listed = causes.length
      ? html`<ul class="causes">${causes.map((cause) => html`<li>${cause}</li>`)}</ul>`
      : nothing;
    return html`${current ? verdict(correct, html`<p>${said}</p>${listed}`) : nothing}
      ${right_value ? html`<p>Our value is <strong>${right_value}</strong>.</p>` : nothing}`;
  }

  protected override tools() {
    const revealed = isOn(this.settings.reveal);
    const files = this.texts.result?.map(
      ({ name, text }) =>
        html`<button class="quiet" @click=${() => saveFile(name, text)}>${name}</button>`,
    );
    return html`${files ?? html`<button class="quiet" @click=${() => this.texts.run(this.settings)}>Get the text files</button>`}
      ${status(this.texts)}
      ${this.controls.unlessHidden("reveal", html`<button class="quiet" @click=${() => this.set({ reveal: `${!revealed}` })}>${revealed ? "Hide" : "Show"} our value</button>`)}`;
  }

  protected announce({ verdict, causes }: CheckView) {
    return [verdict, ...causes].join(" ");
  }
}
