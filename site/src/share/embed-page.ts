import { decodeFile } from "../parts/files";
import { reason } from "../runtime/folder";
import { fingerprint } from "../widget/saved-work";
import type { WidgetName, WidgetState } from "../widget/widget-state";
import { fromFragment, parseState, type State } from "./format";
import { MOST_FILE_BYTES } from "./share-panel";

const MARGIN = 8;

/** The body of widget.html: shows the widget that the link holds, and talks to a framing page. */
export class EmbedPage extends HTMLElement {
  private widget?: WidgetState<WidgetName>;

  connectedCallback() {
    addEventListener("hashchange", () => this.openLink());
    this.child("input").addEventListener("change", () => this.openFile());
    this.openLink();
    if (parent === window) return;
    document.body.classList.add("framed");
    this.addEventListener("gram-result", (event) => {
      parent.postMessage({ subject: "gramarium.result", ...(event as CustomEvent).detail }, "*");
    });
    new ResizeObserver(() => {
      const height = this.offsetHeight + MARGIN;
      for (const subject of ["gramarium.resize", "lti.frameResize"]) {
        parent.postMessage({ subject, height }, "*");
      }
    }).observe(this);
  }

  private child<E extends HTMLElement>(selector: string) {
    return this.querySelector(selector) as E;
  }

  private openLink() {
    const fragment = location.hash.slice(1);
    if (!fragment) return this.explain("");
    this.show(fromFragment(fragment));
  }

  private openFile() {
    const file = this.child<HTMLInputElement>("input").files?.[0];
    if (!file) return;
    this.show(
      decodeFile(file, file.name, MOST_FILE_BYTES).then((json) => parseState(json, "file")),
    );
  }

  private explain(problem: string) {
    this.widget?.remove();
    this.child("[role=alert]").textContent = problem;
    this.child(".no-widget").hidden = false;
  }

  private async show(opening: Promise<State>) {
    try {
      const state = await opening;
      const widget = document.createElement(`gram-${state.widget}`) as WidgetState<WidgetName>;
      for (const [name, value] of Object.entries({ ...state.settings, ...state.presentation })) {
        if (value !== widget.defaults[name]) widget.setAttribute(name, value);
      }
      if (state.name) widget.id = widget.dataset.name = state.name;
      const preview = window.name === "gramarium-preview" ? "preview:" : "";
      widget.store.name = `${preview}${location.pathname}#${state.name ?? fingerprint(JSON.stringify(state))}`;
      document.documentElement.dataset.theme = state.presentation.theme ?? "";
      this.widget?.remove();
      this.widget = this.appendChild(widget);
      this.child(".no-widget").hidden = true;
    } catch (error) {
      this.explain(reason(error));
    }
  }
}
