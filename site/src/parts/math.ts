import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { LazyPart } from "./lazy";

type Katex = typeof import("./katex");

/** `<gram-math tex="…">`: a typeset formula. Visitors' words are never put into one. */
export class MathFormula extends LazyPart<Katex> {
  @property() tex = "";
  @property({ type: Boolean, reflect: true }) display = false;

  static override styles = css`
    :host([display]) { display: block; overflow: auto hidden; padding: 0.4em 0; text-align: center; }
    .canvas .katex { font-size: 1.12em; }
  `;

  protected override createRenderRoot() {
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [MathFormula.styles.styleSheet as CSSStyleSheet];
    return root;
  }

  protected load() {
    return import("./katex");
  }

  protected draw(katex: Katex) {
    const root = this.renderRoot as ShadowRoot;
    root.adoptedStyleSheets = [katex.sheet, MathFormula.styles.styleSheet as CSSStyleSheet];
    const tex = this.display ? `\\displaystyle ${this.tex}` : this.tex;
    katex.render(tex, this.canvas, { throwOnError: false });
    // A formula wider than a phone scrolls, and the keyboard must be able to scroll it.
    if (this.display) this.tabIndex = 0;
  }
}

export const math = (tex: string) => html`<gram-math .tex=${tex}></gram-math>`;

/** With full-size fractions. */
export const largeMath = (tex: string) => math(`\\displaystyle ${tex}`);
