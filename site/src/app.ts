/** Defines every element. */
import { ClassifyWidget } from "./elements/classify";
import { CountsWidget } from "./elements/counts";
import { CurvesWidget } from "./elements/curves";
import { GenerateWidget } from "./elements/generate";
import { ModelWidget } from "./elements/model";
import { NextWidget } from "./elements/next";
import { PerplexityWidget } from "./elements/perplexity";
import { ScoreWidget } from "./elements/score";
import { SweepWidget } from "./elements/sweep";
import { TextWidget } from "./elements/text";
import { ChartPart } from "./parts/chart";
import { MathFormula } from "./parts/math";
import { runtime } from "./runtime/client";
import { folder, type Manifest } from "./runtime/folder";
import { EmbedPage } from "./share/embed-page";
import { SharePanel } from "./share/share-panel";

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
];

export function start(base: string, manifest: Manifest) {
  // A page may hold several pasted script tags, even from different sites. The first one serves.
  if (customElements.get("gram-math")) return;
  Object.assign(folder, { base, manifest });
  customElements.define("gram-math", MathFormula);
  customElements.define("gramarium-chart", ChartPart);
  customElements.define("gramarium-share", SharePanel);
  for (const widget of WIDGETS) customElements.define(`gram-${widget.widgetName}`, widget);
  customElements.define("gram-embed", EmbedPage);
}

// For the benchmark and the tests, which ask the worker directly.
export { runtime };
