/** Reads what a page's author, or its build, wrote on a widget's element. */
import { PAGE_ATTRIBUTES, PARTS } from "../generated/bridge";
import { decodeFile } from "../parts/files";
import { download, reason } from "../runtime/folder";
import type { Settings, Success } from "../runtime/messages";

/** Each attribute that names a file, and the setting that the file's text fills. */
export const FILE_ATTRIBUTES = { src: "text", "test-src": "test" };

export async function fetchFiles(element: Element): Promise<Settings> {
  const files: Settings = {};
  for (const [attribute, setting] of Object.entries(FILE_ATTRIBUTES)) {
    const address = element.getAttribute(attribute);
    if (address === null) continue;
    try {
      files[setting] = await decodeFile(await (await download(address)).blob(), "it");
    } catch (error) {
      throw new Error(`${attribute}="${address}" could not be loaded: ${reason(error)}`);
    }
  }
  return files;
}

/** Attributes that look like misspelt settings. Frameworks and extensions add others. */
function strayAttributes(element: Element, defaults: Settings) {
  const isSetting = (name: string) => name in defaults || PAGE_ATTRIBUTES.includes(name);
  const plain = (name: string) => /^[a-z]+(-[a-z]+)*$/.test(name) && !/^(data|aria)-/.test(name);
  return element
    .getAttributeNames()
    .filter(
      (name) =>
        !isSetting(name) &&
        (isSetting(name.replaceAll("_", "-")) || (plain(name) && !(name in HTMLElement.prototype))),
    );
}

export const namesIn = (element: Element, attribute: string): string[] =>
  element.getAttribute(attribute)?.match(/[^\s,]+/g) ?? [];

/** A message to the author for each name that means nothing to the widget. */
export function misspellings(element: Element, defaults: Settings): string[] {
  const listed = ["hide", "fix"].flatMap((attribute) =>
    namesIn(element, attribute)
      .filter((name) => !(name in defaults || PARTS.includes(name)))
      .map((name) => `There is no “${name}” to ${attribute}.`),
  );
  const stray = strayAttributes(element, defaults).map(
    (name) => `There is no attribute “${name}”.`,
  );
  return [...stray, ...listed];
}

/** The reply that the page's build computed, if it is for these settings. */
export function openingReply<Result>(
  element: HTMLElement,
  defaults: Settings,
  settings: Settings,
): Success<Result> | undefined {
  const opening = JSON.parse(element.dataset.opening ?? "{}");
  const built: Settings = { ...defaults, ...opening.settings };
  const fits = Object.entries(settings).every(([name, value]) => built[name] === value);
  return fits ? opening.reply : undefined;
}
