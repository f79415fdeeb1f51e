import { html } from "lit";
import { property } from "lit/decorators.js";
import { type Cell, saveCsv, saveFile } from "./files";
import { LazyPart } from "./lazy";
import type { Chart, Palette } from "./plots";

type Plots = typeof import("./plots");

const THEMED: Palette = {
  series: [1, 2, 3, 4].map((n) => `var(--series-${n})`),
  paper: "var(--paper)",
};
// A downloaded chart has no theme to follow.
const PRINTED: Palette = { series: ["#4338ca", "#b45309", "#0f766e", "#be185d"], paper: "#fff" };

export class ChartPart extends LazyPart<Plots> {
  @property({ attribute: false }) chart?: Chart;
  @property() label = "";
  private width = 0;
  private sizes = new ResizeObserver(() => {
    // Drawing inside the observer's own turn would resize what it is reporting on.
    if (this.clientWidth !== this.width) requestAnimationFrame(() => this.requestUpdate());
  });

  override connectedCallback() {
    super.connectedCallback();
    this.sizes.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.sizes.disconnect();
  }

  protected load() {
    return import("./plots");
  }

  protected draw({ plot }: Plots) {
    this.width = this.clientWidth;
    if (!this.chart || !this.width) return;
    const svg = plot(this.chart, this.width, THEMED);
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", this.label);
    this.canvas.replaceChildren(svg);
  }
}

export const chart = (label: string, drawn: Chart) =>
  html`<gramarium-chart .chart=${drawn} .label=${label}></gramarium-chart>`;

async function saveSvg(name: string, drawn: Chart) {
  const svg = (await import("./plots")).plot(drawn, 720, PRINTED);
  saveFile(`${name}.svg`, new XMLSerializer().serializeToString(svg), "image/svg+xml");
}

export const chartDownloads = (name: string, drawn: Chart, rows: Cell[][]) =>
  html`<div class="actions">
    <button class="quiet" @click=${() => saveSvg(name, drawn)}>Download SVG</button>
    <button class="quiet" @click=${() => saveCsv(`${name}.csv`, rows)}>Download CSV</button>
  </div>`;
