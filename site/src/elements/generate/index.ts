import { zipSync } from "fflate";
import { html, nothing } from "lit";
import type { GenerateView, Run, SentenceView, Document as TextFile } from "../../generated/bridge";
import { saveFile } from "../../parts/files";
import { count, direction, percent, token } from "../../parts/format";
import { rove } from "../../parts/roving";
import { disclosure } from "../../parts/tables";
import { Query } from "../../widget/query";
import { status } from "../../widget/status";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

const MARKERS = ["<s>", "</s>", "<unk>"];

function saveZip(files: TextFile[]) {
  const entries = files.map(({ name, text }) => [name, new TextEncoder().encode(text)]);
  saveFile("cs447-sentences.zip", zipSync(Object.fromEntries(entries)), "application/zip");
}

export class GenerateWidget extends Widget<"generate"> {
  static override widgetName = "generate" as const;
  static override styles = withStyles(styles);
  heading = "Generate";
  private courseFiles = new Query(this, "course-files");
  private openSentence?: number;

  protected override settingsChanged() {
    super.settingsChanged();
    this.courseFiles.clear();
    this.openSentence = undefined;
  }

  protected override inputs() {
    const { controls } = this;
    const again = () => this.set({ seed: `${(Number.parseInt(this.settings.seed, 10) || 0) + 1}` });
    return html`<div class="row">
      ${controls.text("start", "Start with", { placeholder: "Optional" })}
      ${controls.number("count", "Count", { min: 1, max: 100, step: 1 })}
      ${controls.number("seed", "Seed", { step: 1 })}
      ${controls.isFixed("seed") ? nothing : html`<button class="primary" @click=${again}>Generate again</button>`}
    </div>`;
  }

  private run({ tokens }: SentenceView, { start, stop, copied }: Run) {
    const gap = this.settings.unit === "char" ? "" : " ";
    const words = tokens
      .slice(start, stop)
      .map(
        (word, i) =>
          html`${i ? gap : ""}${MARKERS.includes(word) ? html`<span class="marker" dir="ltr">${word}</span>` : word}`,
      );
    return html`${copied ? html`<mark>${words}</mark>` : words}${gap}`;
  }

  private breakdown({ tokens, first_scored }: SentenceView, order: number) {
    const chips = tokens.slice(first_scored).map((word, i) => {
      const [key, end] = [`${i}`, first_scored + i + 1];
      return html`<button class="chip" tabindex=${i ? -1 : 0} aria-expanded=${this.inspector.key === key}
        @click=${() => this.inspector.explain(key, tokens.slice(Math.max(0, end - order), end))}>${token(word)}</button>`;
    });
    return html`<div class="stack breakdown">
      <p class="muted">This is the product of one factor per token. Select one to see why.</p>
      <div class="chips" dir=${direction(tokens)} @keydown=${rove}>${chips}</div>
      ${this.inspector.render()}
    </div>`;
  }

  private sentence(sentence: SentenceView, index: number, { order, length_cap }: GenerateView) {
    const open = this.openSentence === index;
    const toggle = () => {
      this.openSentence = open ? undefined : index;
      this.inspector.close();
    };
    const ending = {
      end: "",
      "dead end": "dead end",
      "length cap": `length cap of ${count(length_cap)}`,
    }[sentence.ending];
    return html`<li>
      <span class="sentence" dir=${direction(sentence.tokens)}>${sentence.runs.map((run) => this.run(sentence, run))}${ending ? html`<span class="tag bad">${ending}</span>` : nothing}</span>
      <button class="link" title="Explain this number" aria-expanded=${open} @click=${toggle}>${sentence.probability}</button>
      ${open ? this.breakdown(sentence, order) : nothing}
    </li>`;
  }

  private fileButtons() {
    const files = this.courseFiles.result;
    if (!files) {
      return html`<div class="actions"><button @click=${() => this.courseFiles.run(this.settings)}>Make the five files</button></div>
        ${status(this.courseFiles)}`;
    }
    return html`<div class="actions">
      <button @click=${() => saveZip(files)}>Download all five</button>
      ${files.map(({ name, text }) => html`<button class="quiet" @click=${() => saveFile(name, text)}>${name}</button>`)}
    </div>`;
  }

  protected view(result: GenerateView) {
    const { copying } = result;
    return html`<ol class="sentences">${result.sentences.map((each, i) => this.sentence(each, i, result))}</ol>
      <p class="muted">On the right is each sentence’s ${result.is_score ? "score" : "probability"}.
        ${
          copying
            ? html`<mark>Marked</mark> runs of ${copying.shortest} or more tokens are copied from the training text:
              <strong class="copied">${percent(copying.share)}</strong> of the tokens here${copying.longest ? `, the longest ${copying.longest} tokens` : ""}.`
            : nothing
        }</p>`;
  }

  protected override extras() {
    const { controls } = this;
    const sampling = html`<div class="row">
      ${controls.number("temperature", "Temperature", { min: 0.1, step: 0.1 })}
      ${controls.number("top-k", "Top-k (0 is off)", { min: 0, step: 1 })}
      ${controls.number("top-p", "Top-p", { min: 0.05, max: 1, step: 0.05 })}
      ${controls.number("length-cap", "Length cap", { min: 1, step: 1, placeholder: `${this.result?.length_cap ?? ""}` })}
    </div>`;
    return html`<div>
      ${controls.unlessHidden("sampling", disclosure("Temperature, top-k and top-p", sampling))}
      ${controls.unlessHidden("export", disclosure("The CS447 output files: 20 sentences from each model", this.fileButtons()))}
    </div>`;
  }

  protected announce({ sentences }: GenerateView) {
    return `${sentences.length} sentences. The first is: ${sentences[0]?.tokens.slice(0, 40).join(" ")}`;
  }
}
