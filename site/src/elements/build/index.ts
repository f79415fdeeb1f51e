import { html, nothing } from "lit";
import { Exercise, exerciseStyles, verdict } from "../../exercises/exercise";
import { type BuildView, GALLERY, type Requirement } from "../../generated/bridge";
import { editor } from "../../parts/editor";
import { disclosure } from "../../parts/tables";
import { diagram } from "../../transducers/diagram";
import { stepAt, stepLights, stepper } from "../../transducers/stepper";
import styles from "../../transducers/styles.css";
import { machineSyntax } from "../../transducers/syntax";

const requirement = ({ met, message }: Requirement) =>
  met ? html`<li class="muted">✓ ${message}</li>` : html`<li><strong>${message}</strong></li>`;

export class BuildWidget extends Exercise<"build"> {
  static override widgetName = "build" as const;
  static override styles = exerciseStyles(styles);
  heading = "Build the machine";
  override readonly identity = "target";
  protected override keepsLastResult = true;

  protected override inputs() {
    const onChange = (code: string) => this.set({ code, step: "" }, true);
    const options = {
      language: "machine",
      label: "Your machine",
      readOnly: false,
      onChange,
    } as const;
    const { target } = this.settings;
    const title = GALLERY.find(({ name }) => name === target)?.title;
    const named = title ? html`: <strong>${title}</strong>` : nothing;
    return html`${this.prompt(html`<p>Edit the machine until it behaves like the target${named}. It is checked as you type.</p>`)}
      <div>${editor(this.settings.code, options, this.query.problem)}${machineSyntax()}</div>`;
  }

  protected view({ correct, check: { requirements, trace }, diagram: drawn }: BuildView) {
    const step = trace ? stepAt(trace, this.settings.step) : undefined;
    const unmetFirst = requirements.toSorted((a, b) => Number(a.met) - Number(b.met));
    return html`${verdict(correct, html`${correct ? html`<strong>Your machine is right.</strong>` : nothing}<ul>${unmetFirst.map(requirement)}</ul>`)}
      ${diagram(drawn, trace ? stepLights(trace, step) : {})}
      ${trace ? disclosure("Step through that word", html`<div class="stack">${stepper(trace, step, (at) => this.remember({ step: `${at}` }))}</div>`) : nothing}`;
  }

  protected announce({ correct, check }: BuildView) {
    return correct
      ? "Your machine is right."
      : (check.requirements.find(({ met }) => !met)?.message ?? "");
  }
}
