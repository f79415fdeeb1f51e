import { html, LitElement, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { MAX_ARPA_BYTES } from "../generated/bridge";
import type { Settings } from "../runtime/messages";
import { FILE_ATTRIBUTES } from "../widget/authoring";
import { typedValue } from "../widget/controls";
import type { Widget } from "../widget/widget";
import type { WidgetName } from "../widget/widget-state";
import { exerciseFields } from "./exercise-fields";
import { parseState, type State, toFragment } from "./format";
import { iframeSnippet, linkTo, scriptSnippet } from "./snippets";
import { saveState, stateOf } from "./state";
import { Wording } from "./wording";

const FORMS = { iframe: "Iframe", script: "Script tag", link: "Link" };
const ADVICE = {
  iframe:
    "Paste this into the HTML view of your page. It suits Canvas, most Moodle sites and plain pages.",
  script: "Paste this into a page that may run scripts. Widgets added this way share one runtime.",
  link: "Use this where iframes and scripts are both removed. It opens the widget on a page of its own.",
};
const IN_THE_LINK = ["settings", "kind", "name", "locked", "withAnswers", "theme", "wording"];
const MOST_SCRIPT_CHARACTERS = 200_000;
export const MOST_FILE_BYTES = 2 * MAX_ARPA_BYTES;

/** The panel behind a widget's Share and Embed buttons. */
export class SharePanel extends LitElement {
  @property({ attribute: false }) widget!: Widget<WidgetName>;
  @property() kind: "share" | "embed" = "share";
  @property({
    attribute: false,
    hasChanged: (now: Settings, before?: Settings) =>
      Object.keys(now).some((n) => now[n] !== before?.[n]),
  })
  settings: Settings = {};
  @state() private form: keyof typeof FORMS = "iframe";
  @state() private name = "";
  @state() private locked = false;
  @state() private withAnswers = false;
  @state() private theme = "light";
  private wording!: Wording;
  /** Null once the state is known to be too large for a link. */
  @state() private link?: string | null;
  @state() private copied = "";
  private height = 0;
  private packing = 0;

  protected override createRenderRoot() {
    return this;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.wording = Wording.of(this.widget);
    this.wording.onChange = () => this.requestUpdate("wording");
    this.name =
      this.widget.dataset.name ??
      `${this.widget.widgetName}-${Math.random().toString(36).slice(2, 8)}`;
    // Room for an explanation to open, on hosts that keep the height fixed.
    this.height = Math.round((this.widget.offsetHeight - this.offsetHeight + 160) / 10) * 10;
  }

  private get state(): State {
    const state = stateOf(this.widget);
    if (this.kind === "share") return state;
    const { presentation, settings } = state;
    const unanswered = { ...this.widget.defaults, ...this.widget.authored };
    for (const name of this.withAnswers ? [] : this.widget.answerSettings) {
      if (name in settings) settings[name] = unanswered[name] ?? "";
    }
    presentation.theme = this.theme;
    Object.assign(settings, this.wording.settings);
    const { lock } = this.widget;
    if (lock && this.locked) {
      presentation.hide = [presentation.hide, lock.hide, "embed"].filter(Boolean).join(" ");
      if (lock.fix) presentation.fix = [presentation.fix, lock.fix].filter(Boolean).join(" ");
    }
    return { ...state, name: this.name.trim() || undefined };
  }

  protected override async willUpdate(changed: PropertyValues) {
    if (!IN_THE_LINK.some((name) => changed.has(name))) return;
    const turn = ++this.packing;
    [this.link, this.copied] = [undefined, ""];
    const fragment = await toFragment(this.state);
    if (turn === this.packing) this.link = fragment ? linkTo(fragment) : null;
  }

  private get frameTitle() {
    return `Gramarium: ${this.widget.getAttribute("heading") ?? this.widget.heading}`;
  }

  private script() {
    const files = Object.entries(FILE_ATTRIBUTES)
      .filter(
        ([attribute, setting]) =>
          this.widget.hasAttribute(attribute) && !(setting in this.widget.changes),
      )
      .map(([attribute, setting]): [string, string, string] => [
        attribute,
        setting,
        new URL(this.widget.getAttribute(attribute) ?? "", document.baseURI).href,
      ]);
    const inline = Object.entries(this.state.settings).filter(
      ([name]) => !files.some((file) => file[1] === name),
    );
    const size = inline.reduce((sum, [, value]) => sum + value.length, 0);
    return size > MOST_SCRIPT_CHARACTERS ? null : scriptSnippet(this.state, files);
  }

  private async copy(text: string) {
    this.querySelector("textarea")?.select();
    try {
      await navigator.clipboard.writeText(text);
      this.copied = "Copied.";
    } catch {
      this.copied = "It is selected: press Ctrl+C or ⌘C to copy.";
    }
  }

  private copyable(label: string, text: string | null | undefined, tooLarge: string) {
    if (text === null) return html`<p class="note">${tooLarge}</p>`;
    return html`<textarea readonly rows="3" class="word" aria-label=${label} .value=${text ?? ""}></textarea>
      <div class="actions">
        <button class="primary" ?disabled=${!text} @click=${() => this.copy(text ?? "")}>Copy</button>
        <span class="muted" role="status">${this.copied}</span>
      </div>`;
  }

  private openFile(json: string) {
    const { widget, settings } = parseState(json, "file");
    if (widget !== this.widget.widgetName) {
      throw new Error(
        `This file holds a “${widget}” widget, and this is a “${this.widget.widgetName}” widget.`,
      );
    }
    const { identity } = this.widget;
    if (identity && settings[identity] !== this.settings[identity]) {
      throw new Error(
        `This file is for another exercise, whose “${identity}” is “${settings[identity]?.slice(0, 40)}”.`,
      );
    }
    this.widget.load(settings);
  }

  private share() {
    const save = () => saveState(this.state);
    return html`<p class="muted">The link holds everything in this widget, your text too. Nothing is uploaded.</p>
      ${this.copyable("Link", this.link, "This is too much for a link. Save it as a file and send that.")}
      <div class="actions">
        <button class="quiet" @click=${save}>Save as a file</button>
        ${this.widget.controls.file("", "Open a saved file", {
          limit: MOST_FILE_BYTES,
          receive: ([file]) => this.openFile(file?.text ?? ""),
        })}
      </div>`;
  }

  private toggle(option: "locked" | "withAnswers", label: string) {
    const flip = () => {
      this[option] = !this[option];
    };
    return html`<label class="toggle"><input type="checkbox" .checked=${this[option]} @change=${flip}>${label}</label>`;
  }

  private setter(option: "name" | "theme") {
    return (event: Event) => {
      this[option] = typedValue(event);
    };
  }

  private embed() {
    const { link, form } = this;
    const text = {
      link,
      iframe: link && iframeSnippet(link, this.frameTitle, this.height),
      script: undefined,
    }[form];
    const { lock, answerSettings } = this.widget;
    const tooLarge =
      "This is too much text to embed. Publish it as a corpus with “gramarium export --corpus NAME=FILE”, then choose it by name.";
    return html`<div class="tabs" role="radiogroup" aria-label="Form">${Object.entries(FORMS).map(
      ([value, label]) =>
        html`<label><input type="radio" name="embed-form" .checked=${value === form} @change=${() => {
          this.form = value as keyof typeof FORMS;
        }}><span>${label}</span></label>`,
    )}</div>
      <p class="muted">${ADVICE[form]}</p>
      ${this.copyable("Embed code", form === "script" ? this.script() : text, tooLarge)}
      <div class="row">
        <label class="field medium"><span>Name</span><input type="text" .value=${this.name} @change=${this.setter("name")}></label>
        <label class="field"><span>Theme</span><select aria-label="Theme" @change=${this.setter("theme")}>
          <option value="light">Light</option><option value="dark">Dark</option><option value="auto">Automatic</option>
        </select></label>
        ${lock ? this.toggle("locked", `Lock ${lock.what}`) : nothing}
        ${answerSettings.length ? this.toggle("withAnswers", "Include my answers") : nothing}
      </div>
      <p class="muted">Students’ work is saved under the name. Keep it when you update this embed; change it for a different one.</p>
      ${exerciseFields(this.settings, this.wording)}
      ${
        link
          ? keyed(
              link,
              html`<iframe class="preview" name="gramarium-preview" title="Preview of the embedded widget" src=${link} height=${this.height}></iframe>`,
            )
          : nothing
      }`;
  }

  protected override render() {
    return html`<div class="panel">${this.kind === "share" ? this.share() : this.embed()}</div>`;
  }
}
