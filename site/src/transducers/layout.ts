import { spawn } from "../runtime/folder";

const PATIENCE_MS = 20_000;
let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function inWorker(dot: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const giveUp = (why: string) => {
      clearTimeout(timer);
      worker?.terminate();
      worker = undefined;
      reject(new Error(why));
    };
    const timer = setTimeout(giveUp, PATIENCE_MS, "it took too long");
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      if (data.svg) resolve(data.svg);
      else giveUp(data.error);
    };
    worker ??= spawn("layout");
    worker.onerror = () => giveUp("Graphviz did not load");
    worker.postMessage(dot, [port2]);
  });
}

/** The SVG of a DOT graph, from the page's build or else from Graphviz, if it is still wanted then. */
export function layOut(dot: string, wanted: () => boolean): Promise<string | undefined> {
  const built = JSON.parse(
    document.querySelector("script#gramarium-drawings")?.textContent ?? "{}",
  );
  if (built[dot]) return Promise.resolve(built[dot]);
  const turn = queue.then(() => (wanted() ? inWorker(dot) : undefined));
  queue = turn.catch(() => {});
  return turn;
}
