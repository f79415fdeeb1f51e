import { html, nothing } from "lit";
import type { ClassifyView, ContestedToken, Document as TextFile } from "../../generated/bridge";
import { count, direction, fixed, percent, significant, token } from "../../parts/format";
import { rove } from "../../parts/roving";
import { disclosure, table } from "../../parts/tables";
import { itemsOf, typedValue } from "../../widget/controls";
import { Inspector } from "../../widget/inspector";
import { modelChoices, orderControl, SENTENCE_MODELS } from "../../widget/model-controls";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

const FULL_BAR_BITS = 6;
const BLANK_LABELS = [
  { name: "first", text: "" },
  { name: "second", text: "" },
];

export class ClassifyWidget extends Widget<"classify"> {
  static override widgetName = "classify" as const;
  static override styles = withStyles(styles);
  heading = "Classify";
  protected override inspector = new Inspector(this, "explain-label");
  private openToken?: number;

  protected override settingsChanged() {
    super.settingsChanged();
    this.openToken = undefined;
  }

  override get lock() {
    return { what: "the texts and model", hide: "setup task labels" };
  }

  override dormantSettings() {
    return ["", "own"].includes(this.settings.task) ? [] : ["labels"];
  }

  private labelledTexts() {
    const stored = itemsOf<TextFile>(this.settings.labels);
    const labels = stored.length ? stored : BLANK_LABELS;
    const store = (changed: TextFile[]) =>
      this.set({ labels: JSON.stringify(changed), task: "own" }, true);
    const fixedLabels = this.controls.isFixed("labels");
    const editor = (label: TextFile, i: number) =>
      html`<div class="stack">
        <div class="row">
          <label class="field medium"><span>Label ${i + 1}</span><input type="text" dir="auto" .value=${label.name} ?disabled=${fixedLabels}
            @input=${(event: Event) => store(labels.with(i, { ...label, name: typedValue(event) }))}></label>
          ${labels.length > 2 ? html`<button class="quiet" ?disabled=${fixedLabels} @click=${() => store(labels.toSpliced(i, 1))}>Remove label ${i + 1}</button>` : nothing}
        </div>
        ${this.controls.textArea("labels", `Text ${i + 1}, a sentence per line`, label.text, (text) => store(labels.with(i, { ...label, text })), {})}
      </div>`;
    return this.controls.unlessHidden(
      "labels",
      html`<div class="columns">${labels.map(editor)}</div>
        <div class="row">
          ${this.controls.select("unit", "Tokens", [
            ["word", "Words"],
            ["char", "Characters"],
          ])}
          <button ?disabled=${fixedLabels} @click=${() => store([...labels, { name: `label ${labels.length + 1}`, text: "" }])}>Add a label</button>
        </div>`,
    );
  }

  protected override inputs() {
    const { controls, settings } = this;
    const task = settings.task || (settings.labels ? "own" : "languages");
    return html`${controls.tabs(
      "task",
      "Task",
      [
        ["languages", "Language"],
        ["reviews", "Review sentiment"],
        ["own", "Custom texts"],
      ],
      { value: task },
    )}
      ${task === "own" ? this.labelledTexts() : nothing}
      ${controls.text("sentence", "Text to classify", { example: this.result?.sentence })}`;
  }

  private chip({ gram, lead }: ContestedToken, index: number) {
    const open = this.openToken === index;
    const toggle = () => {
      this.openToken = open ? undefined : index;
      this.inspector.close();
    };
    const height = `height: ${50 * Math.min(1, Math.abs(lead) / FULL_BAR_BITS)}%`;
    return html`<button class="chip" tabindex=${index ? -1 : 0} aria-expanded=${open} @click=${toggle}>
      <span class="lean"><span class=${lead < 0 ? "against" : "for"} .style=${height}></span></span>
      ${token(gram.at(-1) ?? "")}<small dir="ltr">${lead < 0 ? "−" : "+"}${fixed(Math.abs(lead), 1)}</small>
    </button>`;
  }

  private byLabel({ labels, tokens }: ClassifyView, index: number) {
    const gram = tokens[index]?.gram ?? [];
    return html`<div class="actions"><span class="muted">Probability of ${token(gram.at(-1) ?? "")} here:</span>
      ${labels.map(
        ({ name, by_token }) =>
          html`<button aria-expanded=${this.inspector.key === name} @click=${() => this.inspector.explain(name, gram, { label: name })}
          ><bdi>${name}</bdi> ${significant(by_token[index] ?? 0, 3)}</button>`,
      )}</div>${this.inspector.render()}`;
  }

  protected view(result: ClassifyView) {
    const [first, second] = result.labels.map(({ name }) => html`<bdi>${name}</bdi>`);
    const rows = result.labels.map(({ name, bits, probability }) => [
      html`<bdi>${name}</bdi>`,
      fixed(bits),
      significant(probability, 3),
    ]);
    return html`<p class="verdict">${result.tie ? html`A tie between ${first} and ${second}` : html`<strong>${first}</strong> <span class="muted">ahead of ${second}</span>`}</p>
      <div class="chips" role="group" aria-label="Tokens" dir=${direction([result.sentence])} @keydown=${rove}>${result.tokens.map((each, i) => this.chip(each, i))}</div>
      <p class="muted">Bits by which each token favours ${first} (up, +) or ${second} (down, −).
        ${
          result.accuracy === null
            ? "With ten lines per label, some are held out to measure accuracy."
            : html`Accuracy: <strong class="accuracy">${percent(result.accuracy)}</strong> of ${count(result.measured)} ${result.measured_on}.`
        }</p>
      ${this.openToken === undefined ? nothing : this.byLabel(result, this.openToken)}
      ${disclosure("Every label", table("Labels", ["Label", "Surprisal in bits", "Probability of the label"], rows))}`;
  }

  protected override extras() {
    const { controls } = this;
    const model = html`<div class="row">${controls.select("model", "Model", modelChoices(SENTENCE_MODELS))}
      ${orderControl(controls, "order", "Order", `${this.result?.order ?? ""}`)}</div>`;
    return controls.unlessHidden("setup", disclosure("The model for each label", model));
  }

  protected announce({ labels, tie }: ClassifyView) {
    return tie ? "It is a tie." : `The likeliest label is ${labels[0]?.name}.`;
  }
}
