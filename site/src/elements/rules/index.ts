import { html, nothing } from "lit";
import type { RulesView, RuleView } from "../../generated/bridge";
import { editor } from "../../parts/editor";
import { disclosure, table } from "../../parts/tables";
import { diagram, routeLights } from "../../transducers/diagram";
import styles from "../../transducers/styles.css";
import { ruleSyntax } from "../../transducers/syntax";
import { tally, word, words, wordTable } from "../../transducers/words";
import { Widget, withStyles } from "../../widget/widget";

export class RulesWidget extends Widget<"rules"> {
  static override widgetName = "rules" as const;
  static override styles = withStyles(styles);
  heading = "Rewrite rules";
  protected override keepsLastResult = true;

  override get lock() {
    return { what: "the rules", fix: "rules" };
  }

  protected override inputs() {
    const onChange = (rules: string) => this.set({ rules }, true);
    const options = {
      language: "machine",
      label: "Rules",
      readOnly: this.controls.isFixed("rules"),
      onChange,
    } as const;
    return html`${this.controls.unlessHidden("rules", html`<div>${editor(this.settings.rules, options, this.query.problem)}${ruleSyntax()}</div>`)}
      ${this.controls.text("word", "Word")}`;
  }

  private row({ step, moved_up, moved_down }: RuleView) {
    const { rule, outputs, changed, truncated } = step;
    // The reordered text was made from the last result, so it would undo any typing since.
    const move = (rules: string | null, way: string, arrow: string) =>
      html`<button aria-label="Move “${rule.name || rule.text}” ${way}" aria-disabled=${!rules}
        @click=${() => rules && !this.query.progress && this.set({ rules })}>${arrow}</button>`;
    return [
      rule.name || word(rule.text),
      html`${changed ? html`<mark>${words(outputs)}</mark>` : html`${words(outputs)} <span class="muted">unchanged</span>`}${truncated ? " …" : ""}`,
      this.controls.isFixed("rules")
        ? ""
        : html`${move(moved_up, "up", "↑")} ${move(moved_down, "down", "↓")}`,
    ];
  }

  protected view(result: RulesView) {
    const rows = [["Input", word(result.word), ""], ...result.rules.map((rule) => this.row(rule))];
    const composed = `All the rules as one machine: ${result.diagram.states} states`;
    return html`${table("The word after each rule", ["Rule", "The word after it", "Reorder"], rows, "prose")}
      ${this.controls.unlessHidden("diagram", disclosure(composed, diagram(result.diagram, routeLights(result.routes))))}`;
  }

  protected override extras() {
    const listed = this.result?.table;
    return this.controls.unlessHidden(
      "words",
      disclosure(
        `Test words${listed?.total ? `: ${tally(listed)}` : ""}`,
        html`<div class="stack">${this.controls.area("words", "A word per line, or word ==> expected")}
          ${listed ? wordTable(listed, (word) => this.set({ word })) : nothing}</div>`,
      ),
    );
  }

  protected announce({ rules, word }: RulesView) {
    return `${word} becomes ${rules.at(-1)?.step.outputs.join(", ")}.`;
  }
}
