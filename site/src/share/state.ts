import { saveFile } from "../parts/files";
import type { Settings } from "../runtime/messages";
import { makeState, PRESENTATION, type State } from "./format";

interface Stateful extends Element {
  widgetName: State["widget"];
  settings: Settings;
}

/** Everything needed to show the widget alone, with what it takes from other widgets too. */
export function stateOf(widget: Stateful): State {
  const presentation: State["presentation"] = {};
  for (const name of PRESENTATION) {
    const value = widget.getAttribute(name);
    if (value !== null) presentation[name] = value;
  }
  return makeState({ widget: widget.widgetName, settings: widget.settings, presentation });
}

export const saveState = (state: State) =>
  saveFile(`gramarium-${state.widget}.json`, JSON.stringify(state, null, 1), "application/json");
