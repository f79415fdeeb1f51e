import { LitElement } from "lit";
import { DEFAULTS, MODEL_SETTINGS, type Results, TEXT_SETTINGS } from "../generated/bridge";
import { runtime } from "../runtime/client";
import { reason } from "../runtime/folder";
import type { Settings } from "../runtime/messages";
import { FILE_ATTRIBUTES, fetchFiles, namesIn, openingReply } from "./authoring";
import { Query } from "./query";
import { WorkStore } from "./saved-work";

export type WidgetName = keyof typeof DEFAULTS;
export type SettingsOf<N extends WidgetName> = (typeof DEFAULTS)[N];

const TYPING_PAUSE_MS = 150;

// The widget named by `from` may come later in the page.
const pageParsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", resolve);
  else resolve(undefined);
});

function pick(settings: Settings, names: string[]) {
  const picked: Settings = {};
  for (const name of names) if (settings[name] !== undefined) picked[name] = settings[name];
  return picked;
}

const isEmpty = (settings: Settings) => Object.keys(settings).length === 0;

/**
 * A widget's settings and the result that follows from them, with nothing of how it looks.
 *
 * Later layers win: the defaults, the widget named by `from`, the author's attributes, and the
 * visitor's changes.
 */
export abstract class WidgetState<N extends WidgetName> extends LitElement {
  static widgetName: WidgetName;

  static override get observedAttributes() {
    const settings = Object.keys(DEFAULTS[this.widgetName]);
    return [
      ...super.observedAttributes,
      ...settings,
      "from",
      ...Object.keys(FILE_ATTRIBUTES),
      "hide",
      "fix",
      "heading",
    ];
  }

  readonly widgetName = (this.constructor as typeof WidgetState).widgetName as N;
  readonly query: Query<N> = new Query(this, this.widgetName, (result) => this.publish(result));
  readonly store = new WorkStore(this, (changes) => {
    this.changes = this.unfixed(changes);
    this.undoable = undefined;
    this.refresh(true);
  });
  changes: Settings = {};
  protected source?: WidgetState<WidgetName>;
  protected undoable?: { action: string; changes: Settings };
  private files: Settings = {};
  private followers = new Set<WidgetState<WidgetName>>();
  private prepared?: Promise<boolean>;
  private isPrepared = false;
  private hasOpened = false;
  private stopWatching?: () => void;

  readonly defaults: Settings = DEFAULTS[this.widgetName];

  get settings(): SettingsOf<N> & Settings {
    const { defaults } = this;
    const layers = { ...defaults, ...this.source?.shared, ...this.authored, ...this.changes };
    return pick(layers, Object.keys(defaults)) as SettingsOf<N> & Settings;
  }

  get result() {
    return this.query.result;
  }

  /** What a widget that names this one in `from` takes over. */
  get shared(): Settings {
    const settings: Settings = this.settings;
    return pick(settings, settings.model ? MODEL_SETTINGS : TEXT_SETTINGS);
  }

  get authored(): Settings {
    const written: Settings = {};
    for (const name of this.getAttributeNames()) {
      if (name in this.defaults) written[name] = this.getAttribute(name) ?? "";
    }
    return { ...written, ...pick(this.files, Object.keys(this.defaults)) };
  }

  get untouched(): boolean {
    return isEmpty(this.changes) && (this.source?.untouched ?? true);
  }

  /** Whether the attribute `hide` or `fix` lists this name. */
  lists(attribute: "hide" | "fix", name: string) {
    return namesIn(this, attribute).includes(name);
  }

  /** Changes settings as a visitor would, and recomputes. */
  set(changes: Settings, typing = false) {
    this.remember(changes);
    this.refresh(typing);
  }

  /** Changes settings without recomputing. */
  remember(changes: Settings) {
    this.changes = { ...this.changes, ...this.unfixed(changes) };
    this.undoable = undefined;
    this.save();
  }

  /** Computes the result again in the browser, here and in the widgets that follow this one. */
  refresh(typing = false) {
    if (!this.isPrepared) return;
    this.settingsChanged();
    this.query.run(this.settings, typing ? TYPING_PAUSE_MS : 0);
    this.reflectState();
    for (const follower of this.followers) follower.refresh(typing);
  }

  protected settingsChanged() {}

  /** Takes on a saved state. Where its text and model are the usual ones, they go on following. */
  load(settings: Settings) {
    const usual: Settings = { ...this.defaults, ...this.source?.shared, ...this.authored };
    const differing = Object.keys(settings).filter((name) => settings[name] !== usual[name]);
    const shared = Object.keys(this.source?.shared ?? {});
    const detaches = differing.some((name) => shared.includes(name));
    this.replace(pick(settings, detaches ? [...differing, ...shared] : differing), "opening");
  }

  protected reset() {
    this.replace({}, "reset");
  }

  /** Puts other changes in place of all the visitor's. If the action is named, it can be undone. */
  protected replace(changes: Settings, action?: string) {
    this.undoable = action ? { action, changes: this.changes } : undefined;
    this.changes = this.unfixed(changes);
    this.keepWork();
    this.refresh();
  }

  /** Offers to undo whatever `change` sets. */
  undoably(action: string, change: () => void) {
    const { changes } = this;
    change();
    if (this.changes !== changes) this.undoable = { action, changes };
  }

  private unfixed(changes: Settings) {
    return pick(
      changes,
      Object.keys(this.defaults).filter((name) => !this.lists("fix", name)),
    );
  }

  protected keepWork() {
    this.store.acceptExample();
    this.save();
  }

  protected retry() {
    if (this.isPrepared) this.refresh();
    else this.begin();
  }

  override connectedCallback() {
    // Waiting a moment lets the widget named by `from` be defined and added too. It is queued
    // ahead of Lit's first drawing, which then already has the opening result.
    queueMicrotask(() => this.prepared ?? this.begin());
    super.connectedCallback();
    runtime.warmUp();
    this.stopWatching = this.store.watch();
    this.reflectState();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.stopWatching?.();
  }

  override attributeChangedCallback(name: string, before: string | null, now: string | null) {
    super.attributeChangedCallback(name, before, now);
    if (!this.prepared || before === now) return;
    if (["hide", "fix", "heading"].includes(name)) return this.requestUpdate();
    // A script that sets an attribute means it to show, even over the visitor's own choice.
    delete this.changes[name];
    this.begin();
  }

  protected override willUpdate() {
    this.reflectState();
  }

  /** Whether work other than the widget's own query is under way. */
  protected isWorking() {
    return false;
  }

  private reflectState() {
    const { progress, problem, success } = this.query;
    const settled = problem ? "error" : "ready";
    const answered = progress || this.isWorking() ? "busy" : settled;
    this.setAttribute("state", problem || (success && this.hasOpened) ? answered : "loading");
  }

  private begin(): Promise<boolean> {
    this.isPrepared = false;
    this.query.progress = { task: "Loading" };
    this.reflectState();
    const prepared: Promise<boolean> = this.prepare().then(
      () => {
        if (this.prepared === prepared) this.open();
        return true;
      },
      (error) => {
        this.query.accept({ failure: { kind: "author", message: reason(error) } });
        return false;
      },
    );
    this.prepared = prepared;
    return prepared;
  }

  private async prepare() {
    this.source?.followers.delete(this);
    try {
      this.source = this.findSource();
    } catch {
      await pageParsed;
      this.source = this.findSource();
    }
    this.source?.followers.add(this);
    const reading = this.store.read();
    // Shown while storage is read. Saved work, if there is any, then takes its place.
    if (!this.hasOpened) this.query.success = this.opening();
    this.requestUpdate();
    const [saved, files] = await Promise.all([reading, fetchFiles(this)]);
    this.files = files;
    this.store.setExample(this.authored);
    if (saved && !this.hasOpened) {
      this.changes = { ...this.unfixed(this.store.resume(saved)), ...this.changes };
    }
    if (this.source && !(await (this.source.prepared ?? this.source.begin()))) {
      throw new Error(`The widget “${this.source.id}”, which this one follows, did not load.`);
    }
  }

  private opening() {
    return openingReply<Results[N]>(this, this.defaults, this.settings);
  }

  private open() {
    const opening = this.opening();
    if (!this.hasOpened) this.query.success = undefined;
    this.isPrepared = this.hasOpened = true;
    if (!isEmpty(this.changes)) this.save();
    if (opening && !this.query.last) {
      this.query.settings = this.settings;
      this.query.accept(opening);
    } else {
      this.refresh();
    }
    for (const follower of this.followers) {
      if (follower.query.problem?.kind === "author") follower.retry();
    }
  }

  private findSource(visited: Element[] = []): WidgetState<WidgetName> | undefined {
    const id = this.getAttribute("from");
    if (id === null) return undefined;
    const source = (this.getRootNode() as Document).getElementById?.(id);
    if (!(source instanceof WidgetState) || visited.includes(source)) {
      throw new Error(
        `from="${id}" must be the id of another widget that does not follow this one.`,
      );
    }
    source.findSource([...visited, this]);
    return source;
  }

  private async save() {
    this.requestUpdate();
    if (!this.isPrepared) return;
    await this.store.write(this.changes);
    this.requestUpdate();
  }

  protected publish(result: unknown) {
    const detail = { widget: this.widgetName, id: this.id, result };
    this.reflectState();
    this.dispatchEvent(new CustomEvent("gram-result", { detail, bubbles: true, composed: true }));
  }
}
