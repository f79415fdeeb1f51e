import { type CSSResultGroup, html, nothing, unsafeCSS } from "lit";
import type { Results } from "../generated/bridge";
import type { Settings } from "../runtime/messages";
import { misspellings } from "./authoring";
import { Controls } from "./controls";
import controlStyles from "./controls.css";
import frameStyles from "./frame.css";
import { Inspector } from "./inspector";
import { describeModel, modelControls } from "./model-controls";
import resultStyles from "./results.css";
import { status } from "./status";
import { describeText, ownTextIsDormant, textControls } from "./text-controls";
import { type WidgetName, WidgetState } from "./widget-state";

const SHARED_STYLES = [frameStyles, controlStyles, resultStyles].map(unsafeCSS);

export const withStyles = (...own: string[]): CSSResultGroup => [SHARED_STYLES, own.map(unsafeCSS)];

export interface Lock {
  what: string;
  hide?: string;
  fix?: string;
}

/** The frame that every widget shares: heading, set-up, status, sharing and announcements. */
export abstract class Widget<N extends WidgetName> extends WidgetState<N> {
  static override styles = withStyles();

  abstract readonly heading: string;
  readonly controls = new Controls(this);
  protected inspector = new Inspector(this);
  /** Which groups of models make sense here; all of them if not given. */
  protected modelGroups?: string[];
  protected usesOrder = true;
  /** Whether it always reads the text as CIS 530 does, whatever the model. */
  protected readsStream = false;
  /** For editors, where most keystrokes pass through an error and the page should hold still. */
  protected keepsLastResult = false;
  private sharing?: "share" | "embed";

  /** The settings that hold a student's answers, which an embed leaves out unless asked. */
  readonly answerSettings: string[] = [];
  /** The setting that says which exercise this is, which a saved file may not change. */
  readonly identity?: string;

  /** What an instructor can lock when embedding it. */
  get lock(): Lock | undefined {
    return "corpus" in this.defaults ? { what: "the text and model", hide: "setup" } : undefined;
  }

  /** Settings that hold text which is kept but not in use, and so must not be shared unseen. */
  dormantSettings(): string[] {
    const usesArpa = ["model", "versus"].some((name) => this.controls.value(name) === "arpa");
    return [
      ...(ownTextIsDormant(this.controls) ? ["text", "test", "test-files"] : []),
      ...(usesArpa ? [] : ["arpa"]),
    ];
  }

  protected get modelInSetUp() {
    return true;
  }

  /** The widget's own inputs. */
  protected inputs(): unknown {
    return nothing;
  }

  /** Controls that are wanted less often, below the result. */
  protected extras(): unknown {
    return nothing;
  }

  protected abstract view(result: Results[N]): unknown;

  /** The result in a sentence, for screen readers. */
  protected abstract announce(result: Results[N]): string;

  setAtSource(changes: Settings) {
    const own =
      !this.source || Object.keys(changes).some((n) => n in this.authored || n in this.changes);
    if (own) this.set(changes);
    else (this.source as Widget<WidgetName>).setAtSource(changes);
  }

  protected override reset() {
    this.controls.refusal = "";
    super.reset();
  }

  protected override settingsChanged() {
    this.inspector.close();
  }

  /** Whether the visitor chooses this setting here, and not in the widget that this one follows. */
  protected owns(name: string) {
    const inherited = this.source?.shared[name] !== undefined && !(name in this.changes);
    return name in this.settings && (!inherited || name in this.authored);
  }

  /** The text and model in one line, which opens to their controls where they can be changed. */
  protected setUp(): unknown {
    if (!("corpus" in this.settings)) return nothing;
    const hasModel = this.modelInSetUp && this.controls.value("model") !== "";
    const stream = this.readsStream || this.controls.value("model").startsWith("cis530");
    const parts = [
      describeText(this.controls, stream),
      hasModel && describeModel(this.controls, this.usesOrder),
    ];
    const summary = parts.filter(Boolean).join(" · ");
    const [text, model] = [this.owns("corpus"), hasModel && this.owns("model")];
    if (this.lists("hide", "setup") || !(text || model))
      return html`<p class="setup">${summary}</p>`;
    return html`<details class="setup">
      <summary>${summary} <span class="change">Change</span></summary>
      <div class="panel">
        ${model ? modelControls(this.controls, this.modelGroups, this.usesOrder) : nothing}
        ${text ? textControls(this.controls) : nothing}
      </div>
    </details>`;
  }

  private header() {
    const shareButton = (kind: "share" | "embed", label: string) =>
      this.controls.unlessHidden(
        kind,
        html`<button class="quiet" aria-expanded=${this.sharing === kind} @click=${() => {
          this.sharing = this.sharing === kind ? undefined : kind;
          this.requestUpdate();
        }}>${label}</button>`,
      );
    const { undoable } = this;
    const reset = html`<button class="quiet" @click=${() => (undoable ? this.replace(undoable.changes) : this.reset())}
      >${undoable ? `Undo ${undoable.action}` : "Reset"}</button>`;
    return html`<div class="header">
      <span class="heading" id="heading">${this.getAttribute("heading") ?? this.heading}</span>
      ${undoable || Object.keys(this.changes).length ? reset : nothing}
      ${shareButton("share", "Share")} ${shareButton("embed", "Embed")}
    </div>`;
  }

  private keepOrReset() {
    return html`<div class="note choice" role="alert">
      <span>The author has changed this example since you last worked on it. Your work is shown.</span>
      <button @click=${() => this.keepWork()}>Keep my work</button>
      <button @click=${() => this.reset()}>Reset to the new example</button>
    </div>`;
  }

  private get toAuthor() {
    return `For the page’s author, about <${this.localName}>:`;
  }

  private addressee() {
    const kind = this.query.problem?.kind;
    return kind === "author" || (kind === "input" && this.untouched) ? this.toAuthor : "";
  }

  private misspelt(message: string) {
    return html`<p class="problem"><span><strong>${this.toAuthor}</strong> ${message}
      The settings are: ${Object.keys(this.defaults).join(", ")}.</span></p>`;
  }

  protected override render() {
    const { success, progress, last } = this.query;
    const shown = success ?? (this.keepsLastResult ? last : undefined);
    const { refusal } = this.controls;
    // Site themes take bare letters as shortcuts, and cannot see that a control here has focus.
    const keepKeys = (event: Event) => event.stopPropagation();
    return html`<div class="frame" role="group" aria-labelledby="heading" lang="en" @keydown=${keepKeys}>
      ${this.header()}
      ${this.sharing ? html`<gramarium-share .widget=${this} .kind=${this.sharing} .settings=${this.settings}></gramarium-share>` : nothing}
      ${this.store.exampleChanged ? this.keepOrReset() : nothing}
      ${misspellings(this, this.defaults).map((message) => this.misspelt(message))}
      ${this.setUp()}
      ${this.inputs()}
      ${refusal ? html`<div class="problem" role="alert">${refusal}</div>` : nothing}
      <div class="outcome">
        ${status(this.query, () => this.retry(), this.addressee())}
        ${
          shown
            ? html`<div class="result" aria-busy=${!!progress} ?inert=${!success}>
                ${this.view(shown.result)}
                ${shown.notes.map((note) => html`<p class="muted">${note}</p>`)}
              </div>`
            : nothing
        }
      </div>
      ${this.extras()}
      ${this.store.failed && !this.untouched ? html`<p class="muted">This browser is not saving your changes. Use Share to keep them.</p>` : nothing}
      <span class="unseen" role="status">${success && !progress && !this.untouched ? this.announce(success.result) : ""}</span>
    </div>`;
  }
}
