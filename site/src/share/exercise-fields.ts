/** Lets an instructor word an exercise in the Embed panel, with no HTML to write. */
import { html, nothing } from "lit";
import { CODE_PARTS } from "../generated/bridge";
import type { Settings } from "../runtime/messages";
import { itemsOf, typedValue } from "../widget/controls";
import type { Wording } from "./wording";

export function exerciseFields(original: Settings, wording: Wording) {
  const settings = { ...original, ...wording.settings };
  const { prompt, hints, target } = settings;
  if (prompt === undefined) return nothing;
  const worded = (changes: Settings) => ({ ...wording.settings, ...changes });
  // Each key is saved, but the preview, which starts a runtime, waits until the field is left.
  const area = (label: string, value: string, changes: (typed: string) => Settings) =>
    html`<label class="field"><span>${label}</span><textarea dir="auto" rows="2" aria-label=${label} .value=${value}
      @input=${(event: Event) => wording.save(worded(changes(typedValue(event))))}
      @change=${() => wording.onChange()}></textarea></label>`;
  const asHints = (typed: string) => ({
    hints: JSON.stringify(typed.split("\n").filter((line) => line.trim())),
  });
  const part = html`<label class="field"><span>Part</span><select aria-label="Part"
    @change=${(event: Event) => wording.replace(worded({ part: typedValue(event) }))}>${CODE_PARTS.map(
      (name) => html`<option .selected=${name === settings.part}>${name}</option>`,
    )}</select></label>`;
  const restore = html`<div class="actions">
    <button class="quiet" @click=${() => wording.replace({})}>Restore the original</button></div>`;
  const hasTarget = target !== undefined && (settings.part ?? "fst") === "fst";
  // Open when there is a wording, so that one from an earlier visit is not embedded unseen.
  const reworded = Object.keys(wording.settings).length > 0;
  return html`<details ?open=${reworded}><summary>Your own question and hints</summary>
    <div class="stack">
      ${area("Question", prompt, (typed) => ({ prompt: typed }))}
      ${area("Hints, one per line", itemsOf(hints).join("\n"), asHints)}
      ${settings.part ? part : nothing}
      ${hasTarget ? area("Target: a machine’s name or its text", target, (typed) => ({ target: typed })) : nothing}
      ${reworded ? restore : nothing}
    </div></details>`;
}
