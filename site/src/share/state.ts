import { saveFile } from "../parts/files";
import type { Settings } from "../runtime/messages";
import { makeState, PRESENTATION, type State } from "./format";

interface Stateful extends Element {
  widgetName: State["widget"];
  settings: Settings;
  defaults: Settings;
  dormantSettings(): string[];
}

/** Everything needed to show the widget alone, with what it takes from other widgets too. */
export function stateOf(widget: Stateful): State {
  const presentation: State["presentation"] = {};
  for (const name of PRESENTATION) {
    const value = widget.getAttribute(name);
    if (value !== null) presentation[name] = value;
  }
  const { settings, defaults } = widget;
  for (const name of widget.dormantSettings())
    if (name in settings) settings[name] = defaults[name] ?? "";
  return makeState({ widget: widget.widgetName, settings, presentation });
}

export function saveState(state: State) {
  const name = ["gramarium", state.widget, state.settings.part].filter(Boolean).join("-");
  saveFile(`${name}.json`, JSON.stringify(state, null, 1), "application/json");
}
