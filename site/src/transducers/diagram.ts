import Panzoom, { type PanzoomObject } from "@panzoom/panzoom";
import { html, LitElement, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import type { Diagram, Route } from "../generated/bridge";
import { saveFile } from "../parts/files";
import { whenDue } from "../parts/lazy";
import { reason } from "../runtime/folder";
import { layOut } from "./layout";

/** The ids of the states and arcs to give each class. */
export type Lights = Partial<Record<"route" | "live" | "died", string[]>>;

const PAN_STEP = 40;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};

export class DiagramPart extends LitElement {
  @property({ attribute: false }) dot = "";
  @property({ attribute: false }) lights: Lights = {};
  @state() private svg = "";
  @state() private problem = "";
  @state() private fitted = false;
  private panzoom?: PanzoomObject;

  protected override createRenderRoot() {
    return this;
  }

  private get canvas() {
    return this.querySelector(".canvas") as HTMLElement;
  }

  protected override firstUpdated() {
    // Vertical swipes still scroll the page.
    this.panzoom = Panzoom(this.canvas, {
      canvas: true,
      minScale: 0.5,
      maxScale: 8,
      touchAction: "pan-y",
    });
  }

  private async redraw() {
    const { dot } = this;
    this.problem = "";
    try {
      await whenDue(this);
      const svg = await layOut(dot, () => dot === this.dot);
      if (svg && dot === this.dot) this.svg = svg;
    } catch (error) {
      if (dot === this.dot) [this.svg, this.problem] = ["", reason(error)];
    }
  }

  protected override updated(changed: PropertyValues) {
    if (changed.has("dot")) this.redraw();
    if (changed.has("svg")) {
      const parsed = new DOMParser().parseFromString(
        this.svg || "<svg/>",
        "image/svg+xml",
      ).documentElement;
      for (const title of parsed.querySelectorAll("title")) title.remove();
      for (const side of ["width", "height"]) {
        this.canvas.style.setProperty(`--full-${side}`, parsed.getAttribute(side));
      }
      this.canvas.replaceChildren(...(this.svg ? [parsed] : []));
    }
    for (const part of this.canvas.querySelectorAll(".node, .edge")) {
      for (const light of ["route", "live", "died"] as const) {
        part.classList.toggle(light, this.lights[light]?.includes(part.id) ?? false);
      }
    }
  }

  private keys(event: KeyboardEvent) {
    const pan = PANS[event.key];
    if (!pan) return;
    event.preventDefault();
    this.panzoom?.pan(...pan, { relative: true });
  }

  private fit() {
    this.fitted = true;
    this.panzoom?.reset();
  }

  /** Buttons pan too, for those who cannot drag. */
  private tools() {
    const button = (label: string, sign: string, action: () => unknown) =>
      html`<button class="quiet" aria-label=${label} title=${label} @click=${action}>${sign}</button>`;
    const pan = (key: string) => () =>
      this.panzoom?.pan(...(PANS[key] ?? [0, 0]), { relative: true });
    return html`<div class="actions">
      ${button("Zoom in", "+", () => this.panzoom?.zoomIn())} ${button("Zoom out", "−", () => this.panzoom?.zoomOut())}
      ${button("Pan left", "←", pan("ArrowLeft"))} ${button("Pan right", "→", pan("ArrowRight"))}
      ${button("Pan up", "↑", pan("ArrowUp"))} ${button("Pan down", "↓", pan("ArrowDown"))}
      <button class="quiet" @click=${() => this.fit()}>Fit</button>
      <button class="quiet" ?disabled=${!this.svg} @click=${() => saveFile("machine.svg", this.svg, "image/svg+xml")}>Download SVG</button>
    </div>`;
  }

  protected override render() {
    return html`<div class="viewport ${this.fitted ? "fitted" : ""}" tabindex="0" role="img" aria-label="State diagram. Arrow keys pan it."
        @keydown=${this.keys} @wheel=${(event: WheelEvent) => event.ctrlKey && this.panzoom?.zoomWithWheel(event)}>
        <div class="canvas"></div>
      </div>
      ${
        this.problem
          ? html`<div class="problem" role="alert">The diagram was not drawn: ${this.problem}.
              <button @click=${() => this.redraw()}>Draw it again</button></div>`
          : nothing
      }
      ${this.tools()}`;
  }
}

export const routeLights = (routes: Route[]): Lights => ({
  route: routes.flatMap(({ states, arcs }) => [...states, ...arcs]),
});

export const diagram = ({ dot, note }: Diagram, lights: Lights) =>
  html`<gramarium-diagram .dot=${dot} .lights=${lights}></gramarium-diagram>
    ${note ? html`<p class="muted">${note}</p>` : nothing}`;
