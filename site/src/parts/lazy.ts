import { html, LitElement, type PropertyValues } from "lit";

const OFF_SCREEN_MS = 2_500;

/** As a page opens, parts that are out of sight wait for the runtime and for those in sight. */
export function whenDue(part: Element): Promise<unknown> {
  return new Promise((resolve) => {
    const sight = new IntersectionObserver(([entry]) => entry?.isIntersecting && resolve(0), {
      rootMargin: "200px",
    });
    sight.observe(part);
    setTimeout(() => resolve(sight.disconnect()), OFF_SCREEN_MS - performance.now());
  });
}

/** A part of a widget whose library is fetched only when the part is first shown. */
export abstract class LazyPart<Library> extends LitElement {
  protected library?: Library;
  private failed = false;

  protected abstract load(): Promise<Library>;
  protected abstract draw(library: Library, changed: PropertyValues): void;

  // Its parent's style sheet serves it.
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.fetchLibrary();
  }

  private async fetchLibrary() {
    try {
      await whenDue(this);
      this.library = await this.load();
    } catch {
      this.failed = true;
    }
    this.requestUpdate();
  }

  protected override render() {
    return this.failed
      ? html`<span class="problem">This part could not be downloaded. Reload the page; your work is kept.</span>`
      : html`<span class="canvas"></span>`;
  }

  protected get canvas() {
    return this.renderRoot.querySelector(".canvas") as HTMLElement;
  }

  protected override updated(changed: PropertyValues) {
    if (this.library) this.draw(this.library, changed);
  }
}
