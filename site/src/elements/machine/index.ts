import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import {
  DEFAULT_EXAMPLE,
  GALLERY,
  MAX_MACHINE_BYTES,
  type MachineView,
} from "../../generated/bridge";
import { editor } from "../../parts/editor";
import { saveFile } from "../../parts/files";
import { disclosure } from "../../parts/tables";
import { analysisSummary, analysisTable } from "../../transducers/analysis";
import { diagram } from "../../transducers/diagram";
import { stepAt, stepLights, stepper } from "../../transducers/stepper";
import styles from "../../transducers/styles.css";
import { machineSyntax } from "../../transducers/syntax";
import { outcome, spoken, tally, wordTable } from "../../transducers/words";
import { type Choice, isOn } from "../../widget/controls";
import { Query } from "../../widget/query";
import { status } from "../../widget/status";
import { Widget, withStyles } from "../../widget/widget";
import { ENGLISH_MACHINES } from "../verbs";

const OWN = "own";

export class MachineWidget extends Widget<"machine"> {
  static override widgetName = "machine" as const;
  static override styles = withStyles(styles);
  heading = "Transducer workbench";
  protected override keepsLastResult = true;
  private exports = new Query(this, "machine-files");
  private importing = new Query(this, "machine-import", (code) =>
    this.replace(
      { ...this.changes, machine: OWN, code, word: "", step: "", analyse: "false" },
      "import",
    ),
  );

  override get lock() {
    return { what: "the machine", fix: "machine code" };
  }

  private get machineName() {
    return this.settings.machine || (this.settings.code ? OWN : DEFAULT_EXAMPLE);
  }

  private get galleryItem() {
    return GALLERY.find(({ name }) => name === this.machineName);
  }

  protected override settingsChanged() {
    this.exports.clear();
  }

  override dormantSettings() {
    return this.machineName === OWN ? [] : ["code"];
  }

  private edit(code: string) {
    const words = this.settings.words || (this.galleryItem?.words ?? "");
    this.set({ machine: OWN, code, words }, true);
  }

  private trace(word: string, inverse = "false") {
    this.set({ word, inverse, step: "" });
  }

  private machineText() {
    const text = this.machineName === OWN ? this.settings.code : this.galleryItem?.text;
    if (text === undefined) return nothing;
    // There is room for one custom machine, and a stray key must not replace it.
    const guarded = this.machineName !== OWN && this.settings.code !== "";
    const readOnly = guarded || this.controls.isFixed("code");
    const takeOver = () => this.replace({ ...this.changes, machine: OWN, code: text }, "replacing");
    const options = {
      language: "machine",
      label: "Machine text",
      readOnly,
      onChange: (code: string) => this.edit(code),
    } as const;
    return this.controls.unlessHidden(
      "code",
      html`<div>${keyed(readOnly, editor(text, options, this.query.problem))}${machineSyntax()}</div>
        ${guarded && !this.controls.isFixed("code") ? html`<div class="actions"><button @click=${takeOver}>Edit this in place of the custom machine</button></div>` : nothing}`,
    );
  }

  protected override inputs() {
    const { controls } = this;
    const machines: Choice[] = [
      ...GALLERY.map(({ name, title }): Choice => [name, title, "Examples to edit"]),
      ...ENGLISH_MACHINES.map(([name]): Choice => [name, name, "Real English"]),
      ...(this.settings.code || this.machineName === OWN
        ? [[OWN, "Custom machine"] as Choice]
        : []),
    ];
    // Test words that the visitor wrote are kept; an example's own give way to the next one's.
    const typedWords = !GALLERY.some(({ words }) => words === this.settings.words);
    const fresh = {
      word: "",
      step: "",
      analyse: "false",
      words: typedWords ? this.settings.words : "",
    };
    const backwards = isOn(this.settings.inverse);
    return html`<div class="row">${controls.select("machine", "Machine", machines, { value: this.machineName, also: fresh })}</div>
      ${this.machineText()}
      <div class="row">
        ${controls.text("word", backwards ? "Output to trace back" : "Word", { example: this.query.last?.result.word, also: { step: "" } })}
        ${controls.toggle("inverse", "Run backwards", backwards, { also: { step: "" } })}
      </div>
      ${backwards ? controls.area("lexicon", "Keep only these words (optional)", { rows: 2, placeholder: "A word per line" }) : nothing}`;
  }

  protected view({ result, trace, diagram: drawn }: MachineView) {
    const step = stepAt(trace, this.settings.step);
    const goTo = (position: number) => {
      const loaded = trace.steps.some((each) => each.position === position);
      if (loaded) this.remember({ step: `${position}` });
      else this.set({ step: `${position}` }, true);
    };
    return html`${outcome(result, isOn(this.query.settings.inverse ?? this.settings.inverse) ? "comes from" : "→")}
      ${trace.routes.length && !result.outputs.length ? html`<p class="muted">The machine has inputs for this, but none is in the list, which takes a word per line.</p>` : nothing}
      ${this.controls.unlessHidden("diagram", diagram(drawn, stepLights(trace, step)))}
      ${this.controls.unlessHidden("step", stepper(trace, step, goTo))}`;
  }

  private exchange() {
    const receive = (files: unknown) => this.importing.run({ files: JSON.stringify(files) });
    const made = this.exports.success;
    return html`<div class="actions">
        ${this.controls.file("code", "Import a machine", { multiple: true, limit: MAX_MACHINE_BYTES, receive })}
        ${
          made?.result.map(
            ({ name, text }) =>
              html`<button class="quiet" @click=${() => saveFile(name, text)}>${name}</button>`,
          ) ??
          html`<button class="quiet" @click=${() => this.exports.run(this.settings)}>Export</button>`
        }
      </div>
      <p class="muted">Machine text, or AT&amp;T text (.att) with its symbol tables. Export adds DOT. ${made?.notes}</p>
      ${status(this.importing)}${status(this.exports)}`;
  }

  protected override extras() {
    const { controls, result } = this;
    const tests = html`<div class="stack">
      ${controls.area("words", "A word per line, or word ==> expected", { example: this.galleryItem?.words })}
      ${result ? wordTable(result.table, (word) => this.trace(word)) : nothing}
    </div>`;
    const analysis = result?.analysis
      ? analysisTable(result.analysis, (word) => this.trace(word))
      : html`<button @click=${() => this.set({ analyse: "true" })}>Analyse this machine</button>`;
    return html`<div>
      ${controls.unlessHidden("words", disclosure(`Test words${result?.table.total ? `: ${tally(result.table)}` : ""}`, tests))}
      ${controls.unlessHidden("analyse", disclosure(`Analysis${result?.analysis ? `: ${analysisSummary(result.analysis)}` : ""}`, analysis))}
      ${controls.unlessHidden("export", disclosure("Import and export", this.exchange()))}
    </div>`;
  }

  protected announce({ result }: MachineView) {
    return spoken(result);
  }
}
