import { LitElement } from "lit";
import {
  DEFAULTS,
  MODEL_SETTINGS,
  PAGE_ATTRIBUTES,
  type Results,
  TEXT_SETTINGS,
} from "../generated/bridge";
import { decodeFile } from "../parts/files";
import { runtime } from "../runtime/client";
import { download, reason } from "../runtime/folder";
import type { Settings, Success } from "../runtime/messages";
import { Query } from "./query";
import { fingerprint, loadWork, saveWork } from "./saved-work";

export type WidgetName = keyof typeof DEFAULTS;
export type SettingsOf<N extends WidgetName> = (typeof DEFAULTS)[N];

/** Each attribute that names a file, and the setting that the file's text fills. */
export const FILE_ATTRIBUTES = { src: "text", "test-src": "test" };
const TYPING_PAUSE_MS = 150;

// The widget named by `from` may come later in the page.
const pageParsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("readystatechange", resolve);
  else resolve(undefined);
});

const pick = (settings: Settings, names: string[]) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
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
      "src",
      "test-src",
      "hide",
      "fix",
      "heading",
    ];
  }

  readonly widgetName = (this.constructor as typeof WidgetState).widgetName as N;
  readonly query: Query<N> = new Query(this, this.widgetName, (result) => this.publish(result));
  /** Set before the element is added to a page, to save work under another name than its id. */
  storageKey?: string;
  changes: Settings = {};
  protected source?: WidgetState<WidgetName>;
  protected undoable?: { action: string; changes: Settings };
  protected unsaved = false;
  /** The example that the visitor's work was based on, if the author has changed it since. */
  protected formerExample?: string;
  private example = "";
  private files: Settings = {};
  private followers = new Set<WidgetState<WidgetName>>();
  private prepared?: Promise<boolean>;
  private isPrepared = false;
  private savedWork?: ReturnType<typeof loadWork>;
  private hasOpened = false;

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
    const attributes = Object.fromEntries([...this.attributes].map((a) => [a.name, a.value]));
    return pick({ ...attributes, ...this.files }, Object.keys(this.defaults));
  }

  get untouched(): boolean {
    return isEmpty(this.changes) && (this.source?.untouched ?? true);
  }

  /** Whether the attribute `hide` or `fix` lists this name. */
  lists(attribute: "hide" | "fix", name: string) {
    return [...(this.getAttribute(attribute)?.match(/[^\s,]+/g) ?? [])].includes(name);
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

  private unfixed(changes: Settings) {
    return pick(
      changes,
      Object.keys(this.defaults).filter((name) => !this.lists("fix", name)),
    );
  }

  protected keepWork() {
    this.formerExample = undefined;
    this.save();
  }

  protected retry() {
    if (this.isPrepared) this.refresh();
    else this.begin();
  }

  override connectedCallback() {
    super.connectedCallback();
    runtime.warmUp();
    this.reflectState();
    // Waiting a moment lets the widget named by `from` be defined and added too.
    queueMicrotask(() => this.prepared ?? this.begin());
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
    if (this.hasAttribute("from")) await pageParsed;
    this.source?.followers.delete(this);
    this.source = this.findSource();
    this.source?.followers.add(this);
    this.savedWork ??= loadWork(this.key());
    // Shown while storage is read. Saved work, if there is any, then takes its place.
    if (!this.hasOpened) this.query.success = this.opening();
    const [saved] = await Promise.all([this.savedWork, this.fetchFiles()]);
    const authored = Object.entries(this.authored).sort(([a], [b]) => (a < b ? -1 : 1));
    this.example = fingerprint(JSON.stringify(authored));
    if (saved && !this.hasOpened) {
      this.changes = { ...this.unfixed(saved.changes), ...this.changes };
      this.formerExample = saved.example === this.example ? undefined : saved.example;
    }
    if (this.source && !(await (this.source.prepared ?? this.source.begin()))) {
      throw new Error(`The widget “${this.source.id}”, which this one follows, did not load.`);
    }
  }

  /** The reply that the page's build computed, if it is for the present settings. */
  private opening(): Success<Results[N]> | undefined {
    const { settings, reply } = JSON.parse(this.dataset.opening ?? "{}");
    const built: Settings = { ...this.defaults, ...settings };
    const fits = Object.entries(this.settings).every(([name, value]) => built[name] === value);
    return fits ? reply : undefined;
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

  /** Attributes that look like misspelt settings. Frameworks and extensions add others. */
  protected get strayAttributes() {
    const isSetting = (name: string) => name in this.defaults || PAGE_ATTRIBUTES.includes(name);
    const plain = (name: string) => /^[a-z]+(-[a-z]+)*$/.test(name) && !/^(data|aria)-/.test(name);
    return this.getAttributeNames().filter(
      (name) =>
        !isSetting(name) &&
        (isSetting(name.replaceAll("_", "-")) || (plain(name) && !(name in HTMLElement.prototype))),
    );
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

  private async fetchFiles() {
    const files: Settings = {};
    for (const [attribute, setting] of Object.entries(FILE_ATTRIBUTES)) {
      const address = this.getAttribute(attribute);
      if (address === null) continue;
      try {
        files[setting] = await decodeFile(await (await download(address)).blob(), "it");
      } catch (error) {
        throw new Error(`${attribute}="${address}" could not be loaded: ${reason(error)}`);
      }
    }
    this.files = files;
  }

  private key() {
    const place = [...document.getElementsByTagName(this.localName)].indexOf(this);
    // Many course sites tell their pages apart by the query alone.
    const page = location.pathname.replace(/index\.html$/, "") + location.search;
    this.storageKey ??= `${page}#${this.id || place}`;
    return `${this.widgetName}:${this.storageKey}`;
  }

  private async save() {
    this.requestUpdate();
    if (!this.isPrepared) return;
    this.unsaved = !(await saveWork(this.key(), this.formerExample ?? this.example, this.changes));
    this.requestUpdate();
  }

  protected publish(result: unknown) {
    const detail = { widget: this.widgetName, id: this.id, result };
    this.reflectState();
    this.dispatchEvent(new CustomEvent("gram-result", { detail, bubbles: true, composed: true }));
  }
}
