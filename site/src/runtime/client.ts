/**
 * The page's side of the worker: a queue that runs one request at a time.
 *
 * Static hosts cannot interrupt a worker, so stopping a running request ends the worker. Nothing
 * is lost but its caches, because every request carries all that it needs.
 */
import type { Results } from "../generated/bridge";
import { earlyWorkerKey, folder, reason, spawn } from "./folder";
import type { FromWorker, Operation, Progress, Reply, Settings, ToWorker } from "./messages";

const START_SILENCE_MS = 45_000;
// A request that nobody waits for may run on this long, as the next one often reuses its counts.
const GRACE_MS = 2_500;

interface Job {
  operation: Operation;
  settings: Settings;
  onProgress: (progress: Progress) => void;
  finish: (reply: Reply<unknown>) => void;
}

export interface Ticket<T> {
  reply: Promise<Reply<T>>;
  /** Gives the request up; its reply is then a failure of the kind "stopped". */
  cancel(atOnce: boolean): void;
}

class Runtime {
  heapBytes = 0;
  /** Settles when Python has first started or failed to, or at once if it is not wanted yet. */
  starting = Promise.resolve();
  private endStarting?: () => void;
  private worker?: Worker;
  private started = false;
  private waiting: Job[] = [];
  private running?: Job;
  private timer?: number;

  ask<O extends Operation>(
    operation: O,
    settings: Settings,
    onProgress: Job["onProgress"] = () => {},
  ): Ticket<Results[O]> {
    const job: Job = { operation, settings, onProgress, finish: () => {} };
    const reply = new Promise<Reply<unknown>>((resolve) => {
      job.finish = resolve;
    });
    this.waiting.push(job);
    if (!this.started) onProgress({ task: "Starting Python" });
    this.advance();
    return { reply: reply as Ticket<Results[O]>["reply"], cancel: (now) => this.cancel(job, now) };
  }

  warmUp() {
    if (this.worker) return;
    if (!this.endStarting) {
      this.starting = new Promise((resolve) => {
        this.endStarting = resolve;
      });
    }
    const cannotStart = (why: string) =>
      this.fail(`Python could not be loaded (${why}). A network or content policy may block it.`);
    try {
      this.worker = (Reflect.get(window, earlyWorkerKey()) as Worker) ?? spawn("worker");
      Reflect.deleteProperty(window, earlyWorkerKey());
    } catch (error) {
      return cannotStart(reason(error));
    }
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      if (this.started) this.fail(`Python stopped unexpectedly (${event.message}).`);
      else cannotStart("its worker did not start");
    };
    this.post({ start: folder });
    this.expectSignOfLife();
  }

  private post(message: ToWorker) {
    this.worker?.postMessage(message);
  }

  private after(milliseconds: number, action: () => void) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  private expectSignOfLife() {
    this.after(START_SILENCE_MS, () => this.fail("Python could not be loaded (it timed out)."));
  }

  private receive(message: FromWorker) {
    if ("progress" in message) {
      if (!this.started) this.expectSignOfLife();
      for (const job of [this.running, ...this.waiting]) job?.onProgress(message.progress);
    } else if ("fatal" in message) {
      this.fail(message.fatal);
    } else {
      clearTimeout(this.timer);
      this.started = true;
      this.endStarting?.();
      if ("reply" in message) {
        this.heapBytes = message.heapBytes;
        this.running?.finish(message.reply);
        this.running = undefined;
      }
      this.advance();
    }
  }

  private advance() {
    if (this.running || !this.waiting.length) return;
    if (!this.started) return this.warmUp();
    this.running = this.waiting.shift() as Job;
    this.post({ operation: this.running.operation, settings: this.running.settings });
  }

  private cancel(job: Job, atOnce: boolean) {
    job.onProgress = () => {};
    job.finish({ failure: { kind: "stopped", message: "Stopped." } });
    this.waiting = this.waiting.filter((other) => other !== job);
    if (job === this.running) this.after(atOnce ? 0 : GRACE_MS, () => this.restart());
  }

  private fail(message: string) {
    this.endStarting?.();
    const failed = this.started ? [this.running] : this.waiting.splice(0);
    for (const job of failed) job?.finish({ failure: { kind: "runtime", message } });
    this.restart();
  }

  private restart() {
    clearTimeout(this.timer);
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.started = false;
    this.advance();
  }
}

export const runtime = new Runtime();
