/** Choosing a text and how to read it. */
import { html, nothing } from "lit";
import {
  CORPORA,
  DEFAULT_CORPUS,
  OWN_CORPUS,
  REGISTERED_CORPUS,
  type Document as TextFile,
} from "../generated/bridge";
import { disclosure } from "../parts/tables";
import { folder } from "../runtime/folder";
import type { Settings } from "../runtime/messages";
import { type Choice, type Controls, isOn, itemsOf } from "./controls";

const OWN = "own";

function chosen(controls: Controls) {
  const name = controls.value("corpus") || (controls.value("text") ? OWN : DEFAULT_CORPUS);
  const corpus =
    CORPORA[name] ?? (name === OWN ? OWN_CORPUS : { ...REGISTERED_CORPUS, title: name });
  return { name, corpus };
}

/** The visitor's text and its test text are kept, unused, while another corpus is chosen. */
export const ownTextIsDormant = (controls: Controls) =>
  !!controls.value("text") && chosen(controls).name !== OWN;

export function describeText(controls: Controls, isStream: boolean) {
  const { name, corpus } = chosen(controls);
  const threshold = controls.value("min-count") || corpus.min_count;
  const unit = controls.value("unit") === "char" ? " · characters" : "";
  const title = name === OWN ? "Custom text" : corpus.title;
  return `${title}${unit}${isStream ? " · one stream, as in CIS 530" : ` · unknown-word threshold ${threshold}`}`;
}

function testFiles(controls: Controls) {
  const files = itemsOf<TextFile>(controls.value("test-files"));
  const store = (kept: TextFile[]) => controls.change("test-files", JSON.stringify(kept), {});
  const receive = (added: TextFile[]) =>
    store([...files.filter(({ name }) => !added.some((file) => file.name === name)), ...added]);
  const list = files.map(
    (file) =>
      html`<button ?disabled=${controls.isFixed("test")} aria-label="Remove ${file.name}"
        @click=${() => store(files.filter((other) => other !== file))}><bdi>${file.name}</bdi> ×</button>`,
  );
  return { options: { multiple: true, receive }, list };
}

const READING = ["layout", "lowercase", "split-punctuation", "held-out"];
const ownReadings = new WeakMap<Controls, Settings>();

/** Each corpus is read in its own way, and the visitor's text as they last chose. */
function readingOf(controls: Controls, last: string, next: string): Settings {
  if (last === OWN) {
    ownReadings.set(
      controls,
      Object.fromEntries(READING.map((name) => [name, controls.value(name)])),
    );
  }
  return (next === OWN && ownReadings.get(controls)) || controls.restored(READING);
}

export function textControls(controls: Controls) {
  const { name, corpus } = chosen(controls);
  const choices: Choice[] = [
    ...Object.entries(CORPORA).map(([key, { title }]): Choice => [key, title]),
    ...folder.manifest.corpora.map((key): Choice => [key, key]),
    [OWN, OWN_CORPUS.title],
  ];
  const flag = (setting: string, usual: boolean) =>
    controls.value(setting) === "auto" ? usual : isOn(controls.value(setting));
  const tests = testFiles(controls);
  const dormant = ownTextIsDormant(controls);
  const hasOwnTests = !dormant && (tests.list.length || controls.value("test").trim());
  const hasTests = corpus.tests.length || hasOwnTests;
  const rows = name === OWN ? 5 : 2;
  const training = controls.area("text", "Training text", {
    also: { corpus: OWN },
    placeholder: "Type, paste or drop your own text here",
    rows,
  });
  const ownTexts = html`<div class="row">
      ${name !== OWN && controls.isFixed("corpus") ? nothing : training}
      ${controls.area("test", "Test text", { rows, placeholder: "Optional: type or drop text to test on", files: tests.options })}
    </div>
    ${tests.list.length ? html`<div class="actions">${tests.list}</div>` : nothing}`;
  return html`<div class="row">
      ${controls.select("corpus", "Text", choices, { value: name, also: (next) => readingOf(controls, name, next) })}
      ${controls.number("min-count", "Unknown-word threshold", { min: 1, step: 1, placeholder: `${corpus.min_count}` })}
    </div>
    ${dormant ? html`<p class="muted">Your text is kept. Choose “${OWN_CORPUS.title}” to go back to it.</p>` : ownTexts}
    ${controls.unlessHidden(
      "reading",
      disclosure(
        "How the text is read",
        html`<div class="row">
          ${controls.select(
            "layout",
            "Layout",
            [
              ["lines", "A sentence per line"],
              ["prose", "Running prose"],
            ],
            { value: controls.value("layout") || corpus.tokenizer.layout },
          )}
          ${controls.select("unit", "Tokens", [
            ["word", "Words"],
            ["char", "Characters"],
          ])}
          ${controls.number("held-out", "Held-out share", { min: 0, max: 0.95, step: 0.05, placeholder: `${hasTests ? 0 : corpus.held_out}` })}
          ${controls.toggle("lowercase", "Lower-case", flag("lowercase", corpus.tokenizer.lowercase))}
          ${controls.toggle("split-punctuation", "Split punctuation", flag("split-punctuation", corpus.tokenizer.split_punctuation))}
        </div>`,
      ),
    )}`;
}

export const testSetControl = (controls: Controls, tests: string[] = [], current = "") =>
  tests.length > 1
    ? controls.select(
        "test-set",
        "Test set",
        tests.map((name) => [name, name]),
        { value: current },
      )
    : nothing;
