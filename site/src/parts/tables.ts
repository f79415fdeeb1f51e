import { html, type TemplateResult } from "lit";

/** Lets a wide table or formula scroll sideways, by keyboard too. */
export const scrollable = (label: string, content: unknown) =>
  html`<div class="scroll" tabindex="0" role="group" aria-label=${label}>${content}</div>`;

/** The first cell of each row is its heading. Columns are set for numbers unless `kind` is "prose". */
export function table(
  label: string,
  head: unknown[],
  rows: unknown[][],
  kind = "",
): TemplateResult {
  return scrollable(
    label,
    html`<table class=${kind} aria-label=${label}>
      <thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
      <tbody>${rows.map(
        ([first, ...rest]) =>
          html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
      )}</tbody>
    </table>`,
  );
}

export const figures = (items: [label: string, value: unknown][]) =>
  html`<dl class="figures">${items.map(
    ([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`,
  )}</dl>`;

export const disclosure = (summary: string, content: unknown) =>
  html`<details><summary>${summary}</summary>${content}</details>`;
