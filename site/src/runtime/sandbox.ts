/**
 * Runs a student's code where it can reach nothing: a worker inside a frame that has no origin,
 * under a policy that allows no connection. The page hands it the runtime's bytes, and each run
 * gets a fresh one.
 */
import type { RunReport } from "../generated/bridge";
import { download, folder, LIBRARY, type RuntimeFile, reason } from "./folder";
import type { Problem, Progress, Settings } from "./messages";

export interface SandboxJob {
  script: string;
  files: Record<RuntimeFile | "library", ArrayBuffer>;
  settings: Settings;
}
export type FromSandbox = { running: true } | { report: string } | { crashed: string };

const START_MS = 30_000;
// Python stops an ordinary endless loop itself, sooner, and can say on which line.
const RUN_MS = 20_000;
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
const WORKER = `onmessage = async ({ data, ports }) => {
  const { run } = await import("data:text/javascript," + encodeURIComponent(data.script));
  run(data, ports[0]);
}`;
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports }) => {
    if (source !== parent) return;
    self.worker = new Worker(${JSON.stringify(`data:text/javascript,${encodeURIComponent(WORKER)}`)}, { type: "module" });
    self.worker.postMessage(data, [...ports, ...Object.values(data.files)]);
  };
</script>`;

async function gather(settings: Settings): Promise<SandboxJob> {
  const { base, manifest } = folder;
  const files = Object.entries({ ...manifest.runtime, library: manifest.resources[LIBRARY] }).map(
    async ([name, path]) => [name, await (await download(base + path)).arrayBuffer()],
  );
  const script = download(base + manifest.scripts.sandbox).then((response) => response.text());
  const [text, entries] = await Promise.all([script, Promise.all(files)]);
  return { script: text, files: Object.fromEntries(entries), settings };
}

export class SandboxRun {
  progress?: Progress;
  problem?: Problem;
  report?: RunReport;
  private frame?: HTMLIFrameElement;
  private port?: MessagePort;
  private timer?: number;

  constructor(
    readonly settings: Settings,
    private home: ParentNode,
    private onChange: () => void,
  ) {
    this.progress = { task: "Starting Python" };
    gather(settings).then(
      (job) => this.progress && this.open(job),
      (error) => this.fail("runtime", `A download failed (${reason(error)}).`),
    );
  }

  stop() {
    this.fail("stopped", "Stopped.");
  }

  private open(job: SandboxJob) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => this.receive(data);
    const frame = Object.assign(document.createElement("iframe"), {
      hidden: true,
      title: "Sandbox",
    });
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = FRAME;
    frame.onload = () =>
      frame.contentWindow?.postMessage(job, "*", [port2, ...Object.values(job.files)]);
    this.frame = this.home.appendChild(frame);
    this.within(START_MS, "The sandbox did not start. This page’s content policy may forbid it.");
  }

  private within(milliseconds: number, otherwise: string) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fail("runtime", otherwise), milliseconds);
  }

  private receive(message: FromSandbox) {
    const running = this.progress?.task !== "Starting Python";
    if ("report" in message) {
      this.report = JSON.parse(message.report);
      this.end();
    } else if ("crashed" in message) {
      const crash =
        "Stopped: your code crashed Python. The usual cause is very deep recursion or nesting.";
      this.fail("runtime", running ? crash : `Python could not be loaded (${message.crashed}).`);
    } else if (!running) {
      this.progress = { task: "Running your code" };
      this.within(
        RUN_MS,
        `Stopped: your code ran for ${RUN_MS / 1000} seconds. Is there an endless loop?`,
      );
      this.onChange();
    }
  }

  private fail(kind: Problem["kind"], message: string) {
    if (!this.progress) return;
    this.problem = { kind, message };
    this.end();
  }

  private end() {
    clearTimeout(this.timer);
    this.port?.close();
    this.frame?.remove();
    this.progress = undefined;
    this.onChange();
  }
}
