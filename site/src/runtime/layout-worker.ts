/** Graphviz, off the page's thread: DOT in, SVG out. */
import { instance } from "@viz-js/viz";
import { reason } from "./folder";

const graphviz = instance();

self.onmessage = async ({ data, ports: [port] }: MessageEvent<string>) => {
  try {
    port?.postMessage({ svg: (await graphviz).renderString(data, { format: "svg" }) });
  } catch (error) {
    port?.postMessage({ error: reason(error) });
  }
};
