/** Lets an instructor word an exercise in the Embed panel, with no HTML to write. */
import { html, nothing } from "lit";
import { CODE_PARTS } from "../generated/bridge";
import { disclosure } from "../parts/tables";
import type { Settings } from "../runtime/messages";
import { itemsOf, typedValue } from "../widget/controls";

export function exerciseFields(settings: Settings, write: (changes: Settings) => void) {
  if (settings.prompt === undefined) return nothing;
  const area = (label: string, value: string, changes: (typed: string) => Settings) =>
    html`<label class="field"><span>${label}</span><textarea dir="auto" rows="2" aria-label=${label} .value=${value}
      @change=${(event: Event) => write(changes(typedValue(event)))}></textarea></label>`;
  const asHints = (typed: string) => ({
    hints: JSON.stringify(typed.split("\n").filter((line) => line.trim())),
  });
  const part = html`<label class="field"><span>Part</span><select aria-label="Part"
    @change=${(event: Event) => write({ part: typedValue(event) })}>${CODE_PARTS.map(
      (name) => html`<option .selected=${name === settings.part}>${name}</option>`,
    )}</select></label>`;
  const { prompt, hints, target } = settings;
  const hasTarget = target !== undefined && (settings.part ?? "fst") === "fst";
  return disclosure(
    "Your own question and hints",
    html`<div class="stack">
      ${area("Question", prompt, (typed) => ({ prompt: typed }))}
      ${area("Hints, one per line", itemsOf(hints).join("\n"), asHints)}
      ${settings.part ? part : nothing}
      ${hasTarget ? area("Target: a machine’s name or its text", target, (typed) => ({ target: typed })) : nothing}
    </div>`,
  );
}
