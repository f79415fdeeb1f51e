/** Crib sheets for the two little languages. */
import { html } from "lit";
import { disclosure, table } from "../parts/tables";

const crib = (title: string, rows: [string, string][]) =>
  disclosure(
    title,
    table(
      title,
      ["Write", "Meaning"],
      rows.map(([code, meaning]) => [html`<code>${code}</code>`, meaning]),
      "prose",
    ),
  );

export const machineSyntax = () =>
  crib("How to write a machine", [
    ["start a", "Begin in the state a"],
    ["final b", "Accept in b"],
    ["class vowel = [aeiou]", "Name a set of letters"],
    ["a -> b  vowel", "Read a vowel and copy it"],
    ["a -> b  vowel - e", "Any vowel but e"],
    ["a -> b  e : _", "Read e and write nothing"],
    ["a -> b  _ : ing", "Read nothing and write ing"],
    ["a -> b  [pt] : **", "Write twice whichever letter was read"],
  ]);

export const ruleSyntax = () =>
  crib("How to write a rule", [
    ["$vowel = [aeiou]", "Name a set of letters"],
    ["y -> i e / $vowel _ s", "Rewrite y as ie between a vowel and s"],
    ["_ -> s / _ #", "Insert s at the end of the word"],
    ["e -> _", "Delete every e"],
    ["name: a -> b", "Give the rule a name"],
    ["\\+", "A sign as a plain letter"],
  ]);
