/** Defines every element. */

import { ChartPart } from "../parts/chart";
import { EditorPart } from "../parts/editor";
import { MathFormula } from "../parts/math";
import { EmbedPage } from "../share/embed-page";
import { SharePanel } from "../share/share-panel";
import { DiagramPart } from "../transducers/diagram";
import { BuildWidget } from "./build";
import { ByHandWidget } from "./by-hand";
import { CheckNumberWidget } from "./check-number";
import { ClassifyWidget } from "./classify";
import { CodeWidget } from "./code";
import { CountsWidget } from "./counts";
import { CurvesWidget } from "./curves";
import { GenerateWidget } from "./generate";
import { GuessWidget } from "./guess";
import { MachineWidget } from "./machine";
import { ModelWidget } from "./model";
import { NextWidget } from "./next";
import { PerplexityWidget } from "./perplexity";
import { RulesWidget } from "./rules";
import { ScoreWidget } from "./score";
import { SweepWidget } from "./sweep";
import { TextWidget } from "./text";
import { VerbsWidget } from "./verbs";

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

export function defineElements() {
  customElements.define("gram-math", MathFormula);
  customElements.define("gramarium-chart", ChartPart);
  customElements.define("gramarium-editor", EditorPart);
  customElements.define("gramarium-diagram", DiagramPart);
  customElements.define("gramarium-share", SharePanel);
  for (const widget of WIDGETS) customElements.define(`gram-${widget.widgetName}`, widget);
  customElements.define("gram-embed", EmbedPage);
}
