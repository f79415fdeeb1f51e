/** The HTML that an instructor pastes. */
import { DEFAULTS } from "../generated/bridge";
import { folder } from "../runtime/folder";
import type { Settings } from "../runtime/messages";
import type { State } from "./format";

// Line ends are escaped too, so that Markdown and rich-text editors leave the value alone.
const escaped = (text: string) => text.replace(/[&"<>\r\n\t]/g, (c) => `&#${c.charCodeAt(0)};`);
const written = (attributes: Settings) =>
  Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escaped(value)}"`)
    .join("");

export const linkTo = (fragment: string) => `${folder.base}widget.html#${fragment}`;

export const iframeSnippet = (src: string, title: string, height: number) =>
  `<iframe${written({ src, title, width: "100%", height: `${height}`, style: "border: 0" })}></iframe>`;

/** `files` are `src` attributes that stand in for the settings that they fill. */
export function scriptSnippet(
  state: State,
  files: [attribute: string, setting: string, address: string][],
) {
  const defaults: Settings = DEFAULTS[state.widget];
  const attributes: Settings = {
    ...(state.name ? { id: state.name } : {}),
    ...Object.fromEntries(
      Object.entries(state.settings).filter(([name, value]) => value !== defaults[name]),
    ),
    ...state.presentation,
  };
  for (const [attribute, setting, address] of files) {
    delete attributes[setting];
    attributes[attribute] = address;
  }
  const script = `<script${written({ type: "module", src: `${folder.base}gramarium.js` })}></script>`;
  return `${script}\n<gram-${state.widget}${written(attributes)}></gram-${state.widget}>`;
}
