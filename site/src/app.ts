/** Defines every element. */

import { BuildWidget } from "./elements/build";
import { ByHandWidget } from "./elements/by-hand";
import { CheckNumberWidget } from "./elements/check-number";
import { ClassifyWidget } from "./elements/classify";
import { CodeWidget } from "./elements/code";
import { CountsWidget } from "./elements/counts";
import { CurvesWidget } from "./elements/curves";
import { GenerateWidget } from "./elements/generate";
import { GuessWidget } from "./elements/guess";
import { MachineWidget } from "./elements/machine";
import { ModelWidget } from "./elements/model";
import { NextWidget } from "./elements/next";
import { PerplexityWidget } from "./elements/perplexity";
import { RulesWidget } from "./elements/rules";
import { ScoreWidget } from "./elements/score";
import { SweepWidget } from "./elements/sweep";
import { TextWidget } from "./elements/text";
import { VerbsWidget } from "./elements/verbs";
import { ChartPart } from "./parts/chart";
import { EditorPart } from "./parts/editor";
import { MathFormula } from "./parts/math";
import { runtime } from "./runtime/client";
import { folder, type Manifest } from "./runtime/folder";
import { EmbedPage } from "./share/embed-page";
import { SharePanel } from "./share/share-panel";
import { DiagramPart } from "./transducers/diagram";

const WIDGETS = [
  TextWidget,
  ModelWidget,
  ScoreWidget,
  NextWidget,
  CountsWidget,
  GenerateWidget,
  PerplexityWidget,
  SweepWidget,
  CurvesWidget,
  ClassifyWidget,
  VerbsWidget,
  MachineWidget,
  RulesWidget,
  CheckNumberWidget,
  ByHandWidget,
  GuessWidget,
  BuildWidget,
  CodeWidget,
];

export function start(base: string, manifest: Manifest) {
  // A page may hold several pasted script tags, even from different sites. The first one serves.
  if (customElements.get("gram-math")) return;
  Object.assign(folder, { base, manifest });
  customElements.define("gram-math", MathFormula);
  customElements.define("gramarium-chart", ChartPart);
  customElements.define("gramarium-editor", EditorPart);
  customElements.define("gramarium-diagram", DiagramPart);
  customElements.define("gramarium-share", SharePanel);
  for (const widget of WIDGETS) customElements.define(`gram-${widget.widgetName}`, widget);
  customElements.define("gram-embed", EmbedPage);
}

// For the benchmark and the tests, which ask the worker directly.
export { runtime };
