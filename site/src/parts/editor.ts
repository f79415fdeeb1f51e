import { html, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { EditorOptions } from "./codemirror";
import { LazyPart } from "./lazy";

type CodeMirror = typeof import("./codemirror");

export interface LineError {
  line?: number | null;
  message: string;
}

export class EditorPart extends LazyPart<CodeMirror> {
  @property({ attribute: false }) text = "";
  @property({ attribute: false }) options!: EditorOptions;
  @property({ attribute: false }) error?: LineError;
  private view?: ReturnType<CodeMirror["createEditor"]>;

  protected load() {
    return import("./codemirror");
  }

  protected draw({ createEditor }: CodeMirror, changed: PropertyValues) {
    const isNew = !this.view;
    const onChange = (text: string) => this.options.onChange(text);
    this.view ??= createEditor(this.canvas, this.text, { ...this.options, onChange });
    this.view.show(this.text);
    if (isNew || changed.has("error")) {
      this.view.markError(this.error?.line ?? undefined, this.error?.message ?? "");
    }
  }
}

export const editor = (text: string, options: EditorOptions, error?: LineError) =>
  html`<gramarium-editor .text=${text} .options=${options} .error=${error}></gramarium-editor>`;
