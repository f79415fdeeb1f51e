import { html, nothing } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";
import { live } from "lit/directives/live.js";
import type { Document as TextFile } from "../generated/bridge";
import { decodeFile } from "../parts/files";
import { count } from "../parts/format";
import { reason } from "../runtime/folder";
import type { Settings } from "../runtime/messages";

// Laying out more text than this in a text area freezes the page.
const MOST_EDITABLE = 200_000;

interface Owner {
  settings: Settings;
  changes: Settings;
  defaults: Settings;
  lists(attribute: "hide" | "fix", name: string): boolean;
  set(changes: Settings, typing: boolean): void;
  remember(changes: Settings): void;
  undoably(action: string, change: () => void): void;
  requestUpdate(): void;
}

export type Choice = [value: string, label: string, group?: string];

export interface FieldOptions {
  /** Shown in place of the stored value, as when that is "automatic". */
  value?: string;
  placeholder?: string;
  /** What Python uses while the setting is empty. It is there to edit until the visitor clears it. */
  example?: string;
  /** Further settings to change along with this one. */
  also?: Settings | ((value: string) => Settings);
  /** Wait for a button before recomputing. */
  deferred?: boolean;
}

export interface FileOptions {
  multiple?: boolean;
  limit?: number;
  receive(files: TextFile[]): void;
}

export const typedValue = (event: Event) => (event.target as HTMLInputElement).value;
export const isOn = (value: string) => ["", "true"].includes(value.trim().toLowerCase());

/** A list setting's items. Python reports a malformed one, so here it is merely empty. */
export function itemsOf<T>(value = ""): T[] {
  try {
    const items = JSON.parse(value);
    return Array.isArray(items) ? items : [];
  } catch {
    return [];
  }
}

/** Form controls bound to a widget's settings, which honour its `hide` and `fix` attributes. */
export class Controls {
  /** Why the last file or entry was refused. */
  refusal = "";

  constructor(private widget: Owner) {}

  value(name: string): string {
    return this.widget.settings[name] ?? "";
  }

  private shown(name: string, { value, example }: FieldOptions) {
    return value ?? (this.value(name) || (name in this.widget.changes ? "" : (example ?? "")));
  }

  /** The changes that put these settings back to their defaults. */
  restored(names: string[]): Settings {
    return Object.fromEntries(names.map((name) => [name, this.widget.defaults[name] ?? ""]));
  }

  isFixed(name: string) {
    return this.widget.lists("fix", name);
  }

  unlessHidden(name: string, content: unknown) {
    return this.widget.lists("hide", name) ? nothing : content;
  }

  change(name: string, value: string, options: FieldOptions, typing = false) {
    const { also } = options;
    const changes = { ...(typeof also === "function" ? also(value) : also), [name]: value };
    this.refusal = "";
    if (options.deferred) this.widget.remember(changes);
    else this.widget.set(changes, typing);
  }

  private field(name: string, label: string, kind: string, control: unknown) {
    return this.unlessHidden(
      name,
      html`<label class="field ${kind}"><span>${label}</span>${control}</label>`,
    );
  }

  text(name: string, label: string, options: FieldOptions & { narrow?: boolean } = {}) {
    const input = html`<input type="text" dir="auto" autocomplete="off" autocapitalize="off"
      spellcheck="false" placeholder=${ifDefined(options.placeholder ?? options.example)} ?disabled=${this.isFixed(name)}
      .value=${live(this.shown(name, options))}
      @input=${(event: Event) => this.change(name, typedValue(event), options, true)}>`;
    return this.field(name, label, options.narrow ? "medium" : "wide", input);
  }

  number(
    name: string,
    label: string,
    options: FieldOptions & { min?: number; max?: number; step?: number } = {},
  ) {
    const input = html`<input type="number" min=${ifDefined(options.min)} max=${ifDefined(options.max)}
      step=${options.step ?? "any"} placeholder=${ifDefined(options.placeholder)}
      ?disabled=${this.isFixed(name)} .value=${live(this.value(name))}
      @input=${(event: Event) => this.change(name, typedValue(event), options, true)}>`;
    return this.field(name, label, "narrow", input);
  }

  select(name: string, label: string, choices: Choice[], options: FieldOptions = {}) {
    const current = options.value ?? this.value(name);
    const known = choices.some(([value]) => value === current);
    const all: Choice[] = known ? choices : [...choices, [current, current]];
    const items = (group?: string) =>
      all
        .filter((choice) => choice[2] === group)
        .map(
          ([value, text]) =>
            html`<option value=${value} .selected=${live(value === current)}>${text}</option>`,
        );
    const groups = [...new Set(all.map((choice) => choice[2]))];
    const select = html`<select aria-label=${label} ?disabled=${this.isFixed(name)}
      @change=${(event: Event) => this.change(name, typedValue(event), options)}>
      ${groups.map((group) => (group ? html`<optgroup label=${group}>${items(group)}</optgroup>` : items()))}
    </select>`;
    return this.field(name, label, "", select);
  }

  toggle(name: string, label: string, on = isOn(this.value(name)), options: FieldOptions = {}) {
    return this.unlessHidden(
      name,
      html`<label class="toggle"><input type="checkbox" ?disabled=${this.isFixed(name)}
        .checked=${live(on)} @change=${() => this.change(name, String(!on), options)}>${label}</label>`,
    );
  }

  /** A row of radio buttons that looks like tabs. */
  tabs(name: string, label: string, choices: Choice[], options: FieldOptions = {}) {
    const current = options.value ?? this.value(name);
    return this.unlessHidden(
      name,
      html`<div class="tabs" role="radiogroup" aria-label=${label}>${choices.map(
        ([value, text]) =>
          html`<label><input type="radio" name=${name} ?disabled=${this.isFixed(name)}
            .checked=${live(value === current)} @change=${() => this.change(name, value, options)}
          ><span>${text}</span></label>`,
      )}</div>`,
    );
  }

  /** Several lines of text: typed, pasted, dropped or chosen as a file. */
  area(
    name: string,
    label: string,
    options: FieldOptions & { rows?: number; files?: FileOptions } = {},
  ) {
    const store = (text: string) => this.change(name, text, options, true);
    return this.textArea(name, label, this.shown(name, options), store, options);
  }

  textArea(
    name: string,
    label: string,
    value: string,
    store: (text: string) => void,
    options: FieldOptions & { rows?: number; files?: FileOptions },
  ) {
    const files = options.files ?? { receive: ([file]) => file && store(file.text) };
    const paste = (event: ClipboardEvent) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      const { selectionStart, selectionEnd, value: now } = event.target as HTMLTextAreaElement;
      if (pasted.length <= MOST_EDITABLE) return;
      event.preventDefault();
      store(now.slice(0, selectionStart) + pasted + now.slice(selectionEnd));
    };
    const content =
      value.length > MOST_EDITABLE
        ? html`<div class="long-text"><span dir="auto">${value.slice(0, 120)}…</span>
            <span class="muted">${count(value.length)} characters: too long to edit here.</span>
            <button ?disabled=${this.isFixed(name)} @click=${() => this.widget.undoably("clearing", () => store(""))}>Clear</button></div>`
        : html`<textarea dir="auto" aria-label=${label} rows=${options.rows ?? 4} spellcheck="false"
            autocapitalize="off" placeholder=${ifDefined(options.placeholder)}
            ?disabled=${this.isFixed(name)} .value=${live(value)} @paste=${paste}
            @input=${(event: Event) => store(typedValue(event))}></textarea>`;
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      if (!this.isFixed(name)) this.read(event.dataTransfer.files, files);
    };
    return this.unlessHidden(
      name,
      html`<div class="field area" @drop=${drop} @dragover=${(event: Event) => event.preventDefault()}>
        <span class="area-head"><span>${label}</span>${this.file(name, "Open a file", files, `${label}: open a file`)}</span>
        ${content}
      </div>`,
    );
  }

  file(name: string, text: string, options: FileOptions, label = text) {
    const chosen = async (event: Event) => {
      const input = event.target as HTMLInputElement;
      await this.read(input.files, options);
      input.value = "";
    };
    if (this.isFixed(name)) return nothing;
    return html`<label class="file">${text}<input type="file" class="unseen" aria-label=${label}
      ?multiple=${options.multiple} @change=${chosen}></label>`;
  }

  private async read(files: FileList | null, { limit, multiple, receive }: FileOptions) {
    try {
      if (!multiple && files && files.length > 1)
        throw new Error("Drop one file here, not several.");
      const decode = async (file: File) => ({
        name: file.name,
        text: await decodeFile(file, file.name, limit),
      });
      const read = await Promise.all([...(files ?? [])].map(decode));
      this.refusal = "";
      if (read.length) this.widget.undoably("opening", () => receive(read));
    } catch (error) {
      this.refusal = reason(error);
    }
    this.widget.requestUpdate();
  }
}
