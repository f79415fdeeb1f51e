import { html } from "lit";
import type { Analysis, NamedState } from "../generated/bridge";
import { plural } from "../parts/format";
import { table } from "../parts/tables";
import { word, words } from "./words";

const MOST_NAMED = 12;

const named = (states: NamedState[]) =>
  html`${words(states.slice(0, MOST_NAMED).map(({ name }) => name))}${states.length > MOST_NAMED ? ` and ${states.length - MOST_NAMED} more` : ""}`;

export function analysisSummary({ states, ambiguity, unreachable, dead, empty_cycles }: Analysis) {
  const paths = {
    unambiguous: "one path per word",
    ambiguous: "ambiguous",
    unknown: "ambiguity unknown",
  };
  const useless = new Set([...unreachable, ...dead].map(({ id }) => id)).size;
  const faults = [
    useless && plural(useless, "useless state"),
    empty_cycles.length && "an empty cycle",
  ];
  return [plural(states, "state"), paths[ambiguity], ...faults].filter(Boolean).join(", ");
}

export function analysisTable(analysis: Analysis, trace: (word: string) => void) {
  const { choice, ambiguous_word: witness } = analysis;
  const cycles = analysis.empty_cycles
    .slice(0, MOST_NAMED)
    .map(
      (cycle) =>
        html`<p>Through ${named(cycle.states)}${cycle.writes ? "; it writes, so outputs are endless" : ""}</p>`,
    );
  const ambiguity = {
    unambiguous: "No: proved for all words",
    ambiguous: html`Yes. A shortest one is <button class="link" @click=${() => trace(witness || "ε")}>${word(witness ?? "")}</button>`,
    unknown: "Unknown: the search grew too large",
  }[analysis.ambiguity];
  const deterministic = choice
    ? html`No: ${word(choice.state.name)} has ${choice.letter ? html`two arcs that read ${word(choice.letter)}` : "an arc that reads nothing"}`
    : "Yes";
  return table(
    "Analysis",
    ["Over all inputs", "Answer"],
    [
      ["A word with two accepting paths", ambiguity],
      ["Deterministic", deterministic],
      ["Unreachable states", analysis.unreachable.length ? named(analysis.unreachable) : "None"],
      ["Dead states", analysis.dead.length ? named(analysis.dead) : "None"],
      ["Cycles of empty arcs", cycles.length ? cycles : "None"],
    ],
    "prose",
  );
}
