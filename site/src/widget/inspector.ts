import { html, type LitElement, nothing } from "lit";
import type { OccurrencesView } from "../generated/bridge";
import { explanation } from "../parts/explanation";
import { count, plural, tokens } from "../parts/format";
import type { Settings } from "../runtime/messages";
import { Query } from "./query";
import { status } from "./status";

interface Host extends LitElement {
  settings: Settings;
  /** Changes a setting in whichever widget owns it. */
  setAtSource(changes: Settings): void;
}

function trainingLines({ count: total, shown }: OccurrencesView, gram: string[]) {
  const some = shown.length < total ? `; here are the first ${shown.length}` : "";
  return html`<p class="claim">${tokens(gram)} occurs ${plural(total, "time")} in training${some}.</p>
    <ol class="lines">${shown.map(
      ({ sentence, before, match, after }) =>
        html`<li><span class="muted">sentence ${count(sentence)}</span>
          <span dir="auto">${tokens(before)} <mark>${tokens(match)}</mark> ${tokens(after)}</span></li>`,
    )}</ol>`;
}

/** The panel that opens under a number: its explanation, or the training lines behind a count. */
export class Inspector {
  /** Names the number that is open, so that its button can show as pressed. */
  key?: string;
  private why: Query<"explain" | "explain-label">;
  private lines: Query<"occurrences">;
  private opener?: Element | null;

  constructor(
    private host: Host,
    private operation: "explain" | "explain-label" = "explain",
  ) {
    const reveal = async () => {
      await host.updateComplete;
      host.renderRoot.querySelector(".inspector .claim")?.scrollIntoView({ block: "nearest" });
    };
    this.why = new Query(host, operation, reveal);
    this.lines = new Query(host, "occurrences", reveal);
  }

  /** `gram` is a context and then its word; `differences` are settings of another model. */
  explain(key: string, gram: string[], differences: Settings = {}) {
    if (this.toggle(key)) this.why.run(this.request(gram, differences));
  }

  showLines(key: string, gram: string[], differences: Settings = {}) {
    if (this.toggle(key)) this.lines.run(this.request(gram, differences));
  }

  close() {
    this.key = undefined;
    this.why.clear();
    this.lines.clear();
  }

  private request(gram: string[], differences: Settings) {
    return { ...this.host.settings, ...differences, gram: JSON.stringify(gram) };
  }

  private toggle(key: string) {
    const wasOpen = this.key === key;
    this.close();
    this.opener = this.host.shadowRoot?.activeElement;
    this.key = wasOpen ? undefined : key;
    return !wasOpen;
  }

  private dismiss() {
    this.close();
    (this.opener as HTMLElement | null)?.focus();
  }

  render() {
    if (!this.key) return nothing;
    const { why, lines } = this;
    const actions = {
      showLines: (gram: string[]) => lines.run(this.request(gram, why.settings)),
      useThreshold: () => this.host.setAtSource({ "min-count": "2" }),
    };
    return html`<div class="inspector" role="group" aria-label="Explanation"
      @keydown=${(event: KeyboardEvent) => event.key === "Escape" && this.dismiss()}>
      <button class="quiet close" @click=${() => this.dismiss()}>Close</button>
      <span class="unseen" role="status">${why.result || lines.result ? "The explanation is open below." : ""}</span>
      ${status(why)}
      ${why.result ? explanation(why.result, this.operation === "explain" ? actions : {}) : nothing}
      ${status(lines)}
      ${lines.result ? trainingLines(lines.result, JSON.parse(lines.settings.gram ?? "[]")) : nothing}
    </div>`;
  }
}
