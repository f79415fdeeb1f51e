import type { ReactiveControllerHost } from "lit";
import type { Results } from "../generated/bridge";
import { runtime, type Ticket } from "../runtime/client";
import type { Operation, Problem, Progress, Reply, Settings, Success } from "../runtime/messages";

/** The latest answer to one question that a widget asks of Python. Older answers are dropped. */
export class Query<O extends Operation> {
  success?: Success<Results[O]>;
  /** The latest success, even if a problem has come since. */
  last?: Success<Results[O]>;
  problem?: Problem;
  progress?: Progress;
  /** What was last asked. */
  settings: Settings = {};
  private ticket?: Ticket<Results[O]>;
  private delay?: number;
  private notify: () => void;

  constructor(
    private host: ReactiveControllerHost,
    private operation: O,
    onResult?: (result: Results[O]) => void,
  ) {
    this.notify = () => this.success && onResult?.(this.success.result);
  }

  get result() {
    return this.success?.result;
  }

  /** Waits `delay` ms first, in case the visitor is still typing. */
  run(settings: Settings, delay = 0) {
    this.abandon(false);
    this.settings = settings;
    this.show({ task: "Computing" });
    if (delay) this.delay = setTimeout(() => this.send(), delay);
    else this.send();
  }

  retry() {
    this.run(this.settings);
  }

  stop() {
    this.abandon(true);
    this.accept({ failure: { kind: "stopped", message: "Stopped." } });
  }

  clear() {
    this.abandon(false);
    this.success = this.problem = undefined;
    this.show(undefined);
  }

  accept(reply: Reply<Results[O]>) {
    this.abandon(false);
    [this.success, this.problem] = "failure" in reply ? [undefined, reply.failure] : [reply];
    this.last = this.success ?? this.last;
    this.show(undefined);
    this.notify();
  }

  private async send() {
    const ticket = runtime.ask(this.operation, this.settings, (progress) => this.show(progress));
    this.ticket = ticket;
    const reply = await ticket.reply;
    if (ticket === this.ticket) this.accept(reply);
  }

  private abandon(atOnce: boolean) {
    clearTimeout(this.delay);
    this.ticket?.cancel(atOnce);
    this.ticket = undefined;
  }

  private show(progress: Progress | undefined) {
    this.progress = progress;
    this.host.requestUpdate();
  }
}
