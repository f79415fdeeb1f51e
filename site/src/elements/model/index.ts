import { html, nothing } from "lit";
import type { ModelView, RuleFormula } from "../../generated/bridge";
import { legend } from "../../parts/explanation";
import { saveFile } from "../../parts/files";
import { count, orderName, significant } from "../../parts/format";
import { largeMath, math } from "../../parts/math";
import { disclosure, scrollable, table } from "../../parts/tables";
import { modelControls, modelNamed } from "../../widget/model-controls";
import { Query } from "../../widget/query";
import { status } from "../../widget/status";
import { Widget, withStyles } from "../../widget/widget";
import styles from "./styles.css";

const formula = ({ whole, kept, passed }: RuleFormula) =>
  html`<div class="formula">
    ${largeMath(whole)}
    ${kept ? html`<div>${largeMath(`\\text{kept} = ${kept}`)}${largeMath(`\\text{passed} = ${passed}`)}</div>` : nothing}
  </div>`;

export class ModelWidget extends Widget<"model"> {
  static override widgetName = "model" as const;
  static override styles = withStyles(styles);
  heading = "Model";
  private arpa = new Query(this, "arpa-file", ({ name, text }) => saveFile(name, text));

  protected override get modelInSetUp() {
    return this.lists("hide", "setup") || !this.owns("model");
  }

  protected override settingsChanged() {
    this.arpa.clear();
  }

  protected override inputs() {
    return html`${this.modelInSetUp ? nothing : modelControls(this.controls)}
      <p>${modelNamed(this.settings.model)?.summary}</p>`;
  }

  protected view({ formulas, orders, arpa_refusal }: ModelView) {
    const rows = orders.map(({ order, ngrams, continuation, values, source }) => [
      html`<span class="order order-${order % 6}">${orderName(order)}</span>`,
      html`${count(ngrams)}${continuation ? html` <span class="muted">(continuation counts)</span>` : nothing}`,
      html`<span class="values">${values.map(({ tex, value }) => html`<span>${math(tex)} = ${significant(value, 6)}</span> `)}</span>
        <span class="muted">${source}</span>`,
    ]);
    const symbols = new Map(
      formulas.flatMap((each) => each.legend).map((each) => [each.tex, each]),
    );
    const history = { tex: "h'", meaning: "the context h without its first word", value: 0 };
    const exporting = arpa_refusal
      ? html`<p class="muted">${arpa_refusal}</p>`
      : html`<div class="actions"><button @click=${() => this.arpa.run(this.settings)}>Download ARPA file</button></div>`;
    return html`${
      formulas.length
        ? html`${scrollable("Formula", formulas.map(formula))}
          ${disclosure("What the symbols mean", legend([...symbols.values(), history], false))}`
        : nothing
    }
      ${table("Fitted values", ["Order", "Distinct n-grams", "Values"], rows, "prose")}
      ${this.controls.unlessHidden("export", disclosure("Use this model in another toolkit", html`${exporting}${status(this.arpa)}`))}`;
  }

  protected announce() {
    return `${modelNamed(this.settings.model)?.title} is ready.`;
  }
}
