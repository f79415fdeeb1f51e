import { html, LitElement, type PropertyValues } from "lit";

/** The downloads of drawing libraries that are under way or done. */
export const drawing: Promise<unknown>[] = [];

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
    const loading = this.load().then(
      (library) => {
        this.library = library;
      },
      () => {
        this.failed = true;
      },
    );
    drawing.push(loading.then(() => this.requestUpdate()));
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
