import { html, nothing } from "lit";
import { Exercise, exerciseStyles, verdict } from "../../exercises/exercise";
import type { CodeView, Mismatch, RunReport } from "../../generated/bridge";
import { editor, type LineError } from "../../parts/editor";
import { disclosure, scrollable } from "../../parts/tables";
import { SandboxRun } from "../../runtime/sandbox";
import { stepAt, stepper } from "../../transducers/stepper";
import transducerStyles from "../../transducers/styles.css";
import { status } from "../../widget/status";
import styles from "./styles.css";

const listing = (label: string, text: string) =>
  text
    ? html`<div><span class="muted">${label}</span>${scrollable(label, html`<pre>${text}</pre>`)}</div>`
    : nothing;

const mismatch = ({ input, expected, got, error, causes }: Mismatch) =>
  html`${listing("Input", input)}${listing("Expected", expected)}${listing("Your code gave", got)}${listing("Error", error)}
    ${causes.length ? html`<div><strong>Likely cause</strong><ul class="causes">${causes.map((cause) => html`<li>${cause}</li>`)}</ul></div>` : nothing}`;

export class CodeWidget extends Exercise<"code"> {
  static override widgetName = "code" as const;
  static override styles = exerciseStyles(transducerStyles, styles);
  heading = "Write the code";
  override readonly identity = "part";
  private run?: SandboxRun;
  private lineError?: LineError;
  private step = "";

  protected override settingsChanged() {
    this.run?.stop();
    this.run = this.lineError = undefined;
  }

  protected override isWorking() {
    return !!this.run?.progress;
  }

  private codeOf({ starter }: CodeView) {
    return this.settings.code || starter;
  }

  /** The only way that code ever runs. */
  private start(task: CodeView) {
    this.settingsChanged();
    const run: SandboxRun = new SandboxRun(
      { ...this.settings, code: this.codeOf(task) },
      this.renderRoot,
      () => {
        const found = run.report?.mismatch;
        this.lineError = found ? { line: found.line, message: found.error } : undefined;
        this.requestUpdate();
        if (run.report) this.publish(run.report);
      },
    );
    this.run = run;
    this.requestUpdate();
  }

  private report({ correct, summary, mismatch: found, trace, output }: RunReport) {
    const goTo = (position: number) => {
      this.step = `${position}`;
      this.requestUpdate();
    };
    return html`${verdict(correct, html`<p>${summary}</p>${found ? mismatch(found) : nothing}`)}
      ${trace ? disclosure("Step through that word", html`<div class="stack">${stepper(trace, stepAt(trace, this.step), goTo)}</div>`) : nothing}
      ${listing("Printed", output)}`;
  }

  protected view(task: CodeView) {
    const { run } = this;
    // An empty setting means the starter, so an emptied editor is kept as one blank line.
    const onChange = (code: string) => this.remember({ code: code || "\n" });
    const options = { language: "python", label: "Your code", readOnly: false, onChange } as const;
    const edited = run?.report && run.settings.code !== this.codeOf(task);
    return html`${this.prompt(html`<p><strong>${task.title}.</strong> ${task.brief}</p>`)}
      ${editor(this.codeOf(task), options, this.lineError)}
      <div class="actions">
        <button class="primary" @click=${() => this.start(task)}>Run</button>
        <span class="muted">${edited ? "You have edited the code since this run." : "Tab indents. Escape and then Tab leaves the editor."}</span>
      </div>
      ${run ? status({ ...run, stop: () => run.stop(), retry: () => this.start(task) }) : nothing}
      ${run?.report ? this.report(run.report) : nothing}
      <span class="unseen" role="status">${run?.report?.summary}</span>`;
  }

  protected announce() {
    return "";
  }
}
