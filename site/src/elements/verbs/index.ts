import { html, nothing } from "lit";
import type { VerbsView } from "../../generated/bridge";
import { saveFile } from "../../parts/files";
import { disclosure } from "../../parts/tables";
import { diagram, routeLights } from "../../transducers/diagram";
import styles from "../../transducers/styles.css";
import { outcome, spoken, tally, words, wordTable } from "../../transducers/words";
import type { Choice } from "../../widget/controls";
import { Query } from "../../widget/query";
import { status } from "../../widget/status";
import { Widget, withStyles } from "../../widget/widget";

export const ENGLISH_MACHINES: Choice[] = [
  ["english-ing", "-ing"],
  ["english-past", "Past"],
  ["english-participle", "Participle"],
  ["english-s", "-s"],
];
const RIVALS: Record<string, string> = {
  "course-ing": "The course’s rules",
  "english-ing": "Real English",
};
const STATE_NAMES = html`<p class="muted">States are named for what was just read: C is a consonant, V a vowel
  and # the start of the word. A state such as −e is about to drop that letter.</p>`;

export class VerbsWidget extends Widget<"verbs"> {
  static override widgetName = "verbs" as const;
  static override styles = withStyles(styles);
  heading = "Verbs";
  private file = new Query(this, "verbs-file", ({ name, text }) => saveFile(name, text));

  override get lock() {
    return { what: "the form", hide: "machine" };
  }

  protected override inputs() {
    return html`<div class="row">
      ${this.controls.text("verb", "Verb")}
      ${this.controls.tabs("machine", "Form", [...ENGLISH_MACHINES, ["course-ing", "Course’s -ing"]])}
    </div>`;
  }

  protected view(result: VerbsView) {
    const rules = [...new Set(result.routes.flatMap((route) => route.rules))];
    const simplified =
      this.settings.machine === "course-ing"
        ? "The course’s three rules are simplified, and misspell some verbs. "
        : "";
    const key = this.settings.machine.startsWith("english") ? STATE_NAMES : nothing;
    return html`<div>${outcome(result.result)}
        <p class="muted">${rules.length ? `Applied: ${rules.join("; ")}. ` : ""}${result.why_rejected}</p></div>
      ${
        result.rival_outputs
          ? html`<p class="note">${simplified}${RIVALS[result.rival]}: <mark>${words(result.rival_outputs)}</mark></p>`
          : simplified && html`<p class="muted">${simplified}</p>`
      }
      ${this.controls.unlessHidden("diagram", [diagram(result.diagram, routeLights(result.routes)), key])}`;
  }

  protected override extras() {
    const { result } = this;
    const differing = result?.table.differences
      ? `; the two -ing machines differ on ${result.table.differences}`
      : "";
    return this.controls.unlessHidden(
      "verbs",
      disclosure(
        `A list of verbs${result ? `: ${tally(result.table)}${differing}` : ""}`,
        html`<div class="stack">
          ${this.controls.area("verbs", "A verb per line, or verb ==> answer", { example: result?.verbs })}
          ${result ? wordTable(result.table, (verb) => this.set({ verb }), RIVALS[result.rival]) : nothing}
          <div class="actions"><button class="quiet" @click=${() => this.file.run(this.settings)}>Download the outputs</button></div>
          ${status(this.file)}
        </div>`,
      ),
    );
  }

  protected announce({ result, table }: VerbsView) {
    return `${spoken(result)} In the list, ${tally(table)}.`;
  }
}
