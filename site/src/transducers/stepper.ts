/** Stepping through a word's trace. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Fork, LivePath, Step, Trace } from "../generated/bridge";
import { count, direction, plural, visible } from "../parts/format";
import { disclosure, table } from "../parts/tables";
import { typedValue } from "../widget/controls";
import { type Lights, routeLights } from "./diagram";
import { word, words } from "./words";

const TAPE_REACH = 14;

/** The step at this position, or the last one. */
export const stepAt = ({ steps }: Trace, position: string) =>
  steps.find((step) => `${step.position}` === position) ?? steps.at(-1);

export function stepLights(trace: Trace, step?: Step): Lights {
  const idsOf = (died: boolean) =>
    (step?.paths ?? [])
      .filter((p) => (p.fate === "died") === died)
      .flatMap((p) => [p.state, p.arc ?? ""]);
  return { ...routeLights(trace.routes), live: idsOf(false), died: idsOf(true) };
}

function fate({ fate, reason, succeeds }: LivePath) {
  if (fate === "accepted") return html`<span class="good">✓ accepted</span>`;
  if (fate === "died") return html`<span class="bad">✗</span> ${reason}`;
  return succeeds ? "goes on, to accept" : html`<span class="muted">goes on</span>`;
}

function tape(text: string, position: number) {
  const letters = [...text];
  const start = Math.max(0, position - TAPE_REACH);
  const shown = letters.slice(start, position + TAPE_REACH);
  return html`<span class="tape" dir=${direction(shown)} aria-hidden="true">${start ? "…" : ""}${shown.map(
    (letter, i) =>
      html`<span class=${start + i < position ? "read" : ""}>${visible(letter)}</span>`,
  )}${start + shown.length < letters.length ? "…" : ""}</span>`;
}

const fork = ({ position, state_name, arc_labels }: Fork) =>
  html`<p class="note">After ${plural(position, "letter")}, accepting paths part at ${word(state_name)}:
    ${arc_labels.length > 1 ? html`they take the arcs ${words(arc_labels)}` : html`one stops and one takes ${words(arc_labels)}`}.</p>`;

function deaths({ steps, routes }: Trace) {
  const rows = steps
    .flatMap(({ position, paths }) =>
      paths.filter((p) => p.fate === "died").map((path) => ({ position, path })),
    )
    .reverse()
    .slice(0, 100)
    .map(({ position, path }) => [
      count(position),
      word(path.state_name),
      word(path.output),
      path.reason,
    ]);
  if (routes.length || !rows.length) return nothing;
  return disclosure(
    "Where each path died",
    table("Dead paths", ["Letters read", "State", "Output", "Why"], rows, "prose"),
  );
}

export function stepper(trace: Trace, step: Step | undefined, goTo: (position: number) => void) {
  if (!step) return nothing;
  const { position } = step;
  const last = trace.last_position;
  const move = (by: number) => () =>
    position + by >= 0 && position + by <= last && goTo(position + by);
  const rows = step.paths.map((path) => [
    word(path.state_name),
    word(path.output),
    html`${path.arc_label ? word(path.arc_label) : ""} <span class="muted">${path.rule}</span>`,
    fate(path),
  ]);
  const rules = [...new Set(trace.routes.flatMap((route) => route.rules))];
  const routes = trace.routes.map(
    ({ output }, i) => html`<li>Path ${i + 1} writes ${word(output)}</li>`,
  );
  return html`<div class="actions">
      <button aria-disabled=${position === 0} @click=${move(-1)}>Back</button>
      <button aria-disabled=${position === last} @click=${move(1)}>Forward</button>
      <input type="range" aria-label="Letters read" min="0" max=${last} .value=${live(`${position}`)}
        @input=${(event: Event) => goTo(Number(typedValue(event)))}>
      ${tape(trace.result.word, position)}
      <span class="muted" role="status">${plural(position, "letter")} read, ${plural(step.paths.length, "path")}${step.truncated ? " shown of more" : ""}</span>
    </div>
    ${table("Live paths", ["State", "Output so far", "By the arc", "Fate"], rows, "prose paths")}
    ${rules.length ? html`<p class="muted">Applied: ${rules.join("; ")}.</p>` : nothing}
    ${trace.forks.slice(0, 3).map(fork)}
    ${routes.length > 1 ? disclosure("Each accepting path", html`<ol>${routes}</ol>`) : nothing}
    ${deaths(trace)}
    ${trace.notes.map((note) => html`<p class="muted">${note}</p>`)}`;
}
