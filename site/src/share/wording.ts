import type { Settings } from "../runtime/messages";
import { WorkStore } from "../widget/saved-work";
import type { WidgetName, WidgetState } from "../widget/widget-state";

/** Lets a wording outlive the Embed panel even where storage is blocked. */
const wordings = new WeakMap<Element, Wording>();

/** What an instructor has written for an exercise's embed, saved apart from the widget's own work. */
export class Wording {
  settings: Settings = {};
  onChange = () => {};
  private store: WorkStore;

  static of(widget: WidgetState<WidgetName>) {
    const wording = wordings.get(widget) ?? new Wording(widget);
    wordings.set(widget, wording);
    return wording;
  }

  private constructor(widget: WidgetState<WidgetName>) {
    this.store = new WorkStore(widget, (settings) => this.show(settings));
    this.store.name = `wording:${widget.store.name}`;
    this.store.setExample(widget.authored);
    this.store.watch();
    this.store.read().then((saved) => {
      if (saved) this.show({ ...this.store.resume(saved), ...this.settings });
    });
  }

  save(settings: Settings) {
    this.settings = settings;
    this.store.write(settings);
  }

  replace(settings: Settings) {
    this.save(settings);
    this.onChange();
  }

  private show(settings: Settings) {
    this.settings = settings;
    this.onChange();
  }
}
