import { html, nothing } from "lit";
import type { Problem, Progress } from "../runtime/messages";

export interface Work {
  progress?: Progress;
  problem?: Problem;
  stop(): void;
  retry(): void;
}

/** Progress with a way to stop, or a problem with a way to try again. */
export function status(work: Work, retry = () => work.retry(), addressee = "") {
  const { progress, problem } = work;
  if (progress) {
    const bar =
      progress.share === undefined
        ? html`<progress aria-label=${progress.task}></progress>`
        : html`<progress aria-label=${progress.task} value=${progress.share}></progress>`;
    return html`<div class="working">
      <span>${progress.task}…</span>${bar}
      <button @click=${() => work.stop()}>Stop</button>
    </div>`;
  }
  if (!problem) return nothing;
  const canRetry = problem.kind !== "input";
  return html`<div class="problem" role="alert">
    <span>${addressee ? html`<strong>${addressee}</strong> ` : nothing}${problem.message}</span>
    ${canRetry ? html`<button @click=${retry}>Try again</button>` : nothing}
  </div>`;
}
