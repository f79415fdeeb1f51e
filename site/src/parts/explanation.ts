/** The one explanation that every probability opens. */
import { html, nothing } from "lit";
import type { Explanation, Formula, Symbol as Named, OrderStep } from "../generated/bridge";
import { fixed, orderName, percent, significant, token, tokens } from "./format";
import { largeMath, math } from "./math";
import { disclosure, scrollable } from "./tables";

export const probabilityOf = (word: string, context: string[], letter = "P") =>
  html`${letter}(${token(word)}${context.length ? html` | ${tokens(context)}` : nothing})`;

function numberTex(value: number) {
  const [mantissa, exponent] = significant(value, 5).replaceAll(",", "{,}").split("e");
  return exponent ? `${mantissa} \\cdot 10^{${Number(exponent)}}` : mantissa;
}

export function equation(name: string, { symbols, numbers, value }: Formula) {
  const sides = [...new Set([name, symbols, numbers, numberTex(value)])];
  // Separate pieces, so that a narrow screen can break the line between them.
  return html`<div class="equation">${sides.map((tex, i) => largeMath(i ? `{}= ${tex}` : (tex ?? "")))}</div>`;
}

export const legend = (symbols: Named[], withValues: boolean) =>
  html`<ul class="legend">${symbols.map(
    ({ tex, meaning, value }) =>
      html`<li>${math(withValues ? `${tex} = ${numberTex(value)}` : tex)} <span>${meaning}</span></li>`,
  )}</ul>`;

const heading = (order: number, context: unknown, supplied: number, whole: number) =>
  html`<div class="step-head">
    <span class="order order-${order % 6}">${orderName(order)}</span>
    <span>${context}</span>
    ${whole ? html`<span class="muted">supplies ${percent(supplied / whole)}</span>` : nothing}
  </div>`;

function formulas({ order, kept, passed, result, smoothed }: OrderStep) {
  if (!(kept && passed && result)) return nothing;
  const parts = [equation("\\text{kept}", kept), equation("\\text{passed}", passed)];
  const whole = equation(`P_{${order}}`, smoothed ? result : kept);
  return scrollable(`Formulas of order ${order}`, smoothed ? [...parts, whole] : whole);
}

function step(each: OrderStep, why: Explanation, showLines?: (gram: string[]) => void) {
  const gram = [...each.context, why.word];
  const counted = `${each.continuation ? "continuation count" : "count"} ${significant(each.count ?? 0)}`;
  const count =
    each.count && showLines
      ? html`<button class="link" @click=${() => showLines(gram)}>${counted}</button>`
      : counted;
  const about = each.count === null ? tokens(gram) : html`${tokens(gram)} · ${count}`;
  return html`<li>
    ${heading(each.order, about, each.supplied, why.probability)}
    ${each.note ? html`<p class="muted">${each.note}</p>` : nothing}
    ${formulas(each)}
    ${each.symbols.length ? disclosure("What the symbols mean", legend(each.symbols, true)) : nothing}
  </li>`;
}

export interface ExplanationActions {
  showLines?: (gram: string[]) => void;
  useThreshold?: () => void;
}

export function explanation(why: Explanation, { showLines, useThreshold }: ExplanationActions) {
  return html`<p class="claim">
      ${probabilityOf(why.word, why.context, why.is_score ? "score" : "P")} =
      <strong>${significant(why.probability, 6)}</strong>
      ${why.is_score ? nothing : html`<span class="muted">· ${fixed(why.surprisal)} bits</span>`}
    </p>
    ${why.why_zero ? html`<p class="note">${why.why_zero}</p>` : nothing}
    ${
      why.offers_threshold && useThreshold
        ? html`<div class="actions"><button @click=${useThreshold}>Use a threshold of 2</button></div>`
        : nothing
    }
    <ol class="steps">
      ${why.steps.map((each) => step(each, why, showLines))}
      ${
        why.floor
          ? html`<li>${heading(0, "every word alike", why.floor_supplied, why.probability)}
              ${equation("P_0", why.floor)}</li>`
          : nothing
      }
    </ol>`;
}
