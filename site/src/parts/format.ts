/** How numbers and tokens are written. */
import { html } from "lit";

// Making a format takes far longer than using one, and a table has hundreds of numbers.
const formats = new Map<string, Intl.NumberFormat>();

function written(value: number, options: Intl.NumberFormatOptions = {}) {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat("en-US", options);
  formats.set(key, format);
  return format.format(value);
}

export const count = (value: number) => written(value);

export function fixed(value: number, places = 2) {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return Math.abs(value) < 1e9 ? written(value, digits) : value.toExponential(places);
}

export function significant(value: number, digits = 4) {
  if (!Number.isFinite(value)) return fixed(value);
  if (Number.isInteger(value)) return fixed(value, 0);
  if (Math.abs(value) < 1e-4) return value.toExponential(digits - 1);
  return written(value, { maximumSignificantDigits: digits });
}

export const percent = (share: number) =>
  written(share, { style: "percent", maximumSignificantDigits: 3 });

export const plural = (amount: number, noun: string) =>
  `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const visible = (word: string) => word.replace(/\s/g, "␣");

export function shortened(text: string, longest: number) {
  const letters = [...text];
  const kept = Math.floor(longest / 3);
  return letters.length > longest
    ? [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("")
    : text;
}

/** A token of the visitor's text, isolated so that its direction cannot disturb what is around it. */
export const token = (word: string) =>
  html`<bdi class="word">${visible(shortened(word, 48))}</bdi>`;

export const tokens = (words: string[]) =>
  html`<bdi class="words" dir=${direction(words)}>${words.map((word, i) => html`${i ? " " : ""}${token(word)}`)}</bdi>`;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** By the first letter that is not in a marker, since `<s>` would make every sentence left-to-right. */
export function direction(words: string[]) {
  const letter =
    words
      .join("")
      .replace(/<\/?s>|<unk>/g, "")
      .match(/\p{L}/u)?.[0] ?? "";
  return RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr";
}

export const orderName = (order: number) =>
  ["uniform floor", "unigram", "bigram", "trigram"][order] ?? `${order}-gram`;
