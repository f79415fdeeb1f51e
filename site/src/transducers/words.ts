/** Words, their outputs, and tables of them. */
import { html, nothing } from "lit";
import type { Transduction, WordTable } from "../generated/bridge";
import { count, plural, shortened } from "../parts/format";
import { table } from "../parts/tables";

const LONGEST_SHOWN = 120;

export const word = (text: string) =>
  html`<bdi class="word">${shortened(text, LONGEST_SHOWN) || "ε"}</bdi>`;

export const words = (outputs: string[]) =>
  outputs.length ? outputs.map((each, i) => html`${i ? ", " : ""}${word(each)}`) : "FAIL";

export function outcome(result: Transduction, arrow = "→") {
  const flags = [
    result.unbounded
      ? "endless outputs; these are the first"
      : result.truncated && "there may be more",
    result.ambiguous && arrow === "→" && "more than one path",
  ].filter(Boolean);
  return html`<p class="outcome-line">${word(result.word)} ${arrow}
    <strong class=${result.outputs.length ? "" : "bad"}>${words(result.outputs)}</strong>
    ${flags.map((flag) => html`<span class="tag">${flag}</span> `)}</p>`;
}

export const spoken = ({ word, outputs }: Transduction) =>
  outputs.length
    ? `${word.slice(0, 80)} gives ${outputs.join(", ").slice(0, 200)}.`
    : `${word.slice(0, 80)} is rejected.`;

export const tally = ({ total, accepted, answered, correct }: WordTable) =>
  answered
    ? `${count(correct)} of ${count(answered)} correct`
    : `${count(accepted)} of ${plural(total, "word")} accepted`;

export function wordTable(listed: WordTable, choose: (word: string) => void, rival = "") {
  if (!listed.total) return nothing;
  const rows = listed.rows.map(({ checked: { result, expected, correct }, rival: other }) => [
    html`<button class="link" title="Trace this word" @click=${() => choose(result.word)}>${word(result.word)}</button>`,
    words(result.outputs.slice(0, 5)),
    ...(listed.answered
      ? [
          correct === null
            ? ""
            : correct
              ? html`<span class="good">✓</span>`
              : html`<span class="bad">✗ expected ${words(expected ?? [])}</span>`,
        ]
      : []),
    ...(rival
      ? [other ? html`<mark>${words(other)}</mark>` : html`<span class="muted">same</span>`]
      : []),
  ]);
  const head = ["Word", "Output", ...(listed.answered ? ["Check"] : []), ...(rival ? [rival] : [])];
  return html`<div class="word-table">${table("Words and their outputs", head, rows, "prose")}</div>
    ${listed.rows.length < listed.total ? html`<p class="muted">${count(listed.rows.length)} of ${count(listed.total)} are shown, wrong ones first.</p>` : nothing}`;
}
