import { html, LitElement, type PropertyValues } from "lit";
import { runtime } from "../runtime/client";

const MOST_WAIT_MS = 6_000;

/** As a page opens, parts that are out of sight wait for the runtime and for those in sight. */
export async function whenDue(part: Element) {
  let sight: IntersectionObserver | undefined;
  await new Promise((resolve) => {
    sight = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && resolve(0),
      { rootMargin: "200px" },
    );
    sight.observe(part);
    // In a task of its own, so that the first answers are shown first.
    runtime.starting.then(() => setTimeout(resolve));
    setTimeout(resolve, MOST_WAIT_MS - performance.now());
  });
  sight?.disconnect();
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
