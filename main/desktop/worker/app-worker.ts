import { setTimeout as sleep } from 'node:timers/promises';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import type { Operations } from '../../operations';
import type { InputOf, OutputOf, Written } from '../../operations/define';
import { Refusal, refusal } from '../../text/refusal';
import type { Jobs } from './jobs';
import type { FromWorker, ScanProgress, ToWorker } from './protocol';

/** Longer than the panel offers Undo, whose tokens are kept in the thread's memory. */
const IDLE_MS = 20_000;
/** A write that quitting cuts short is finished by the next one, so a stuck job need not hold up the exit. */
const LONGEST_STOP_MS = 5000;

type OutputOfJob<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;
type Done = Extract<FromWorker, { kind: 'done' }>;

interface WorkerOptions {
  /** The built `thread.ts`. */
  file: string;
  home: string;
  /** Called for each write before its job resolves. */
  onWritten: (written: Written) => Promise<void>;
  idleMs?: number;
}

interface JobControl {
  signal?: AbortSignal;
  report?: (progress: ScanProgress) => void;
}

interface Pending extends JobControl {
  resolve: (done: Done) => void;
  reject: (error: unknown) => void;
}

/** Runs synced writes and git off the main thread. The thread starts on demand and ends when idle, to free its memory. */
export class AppWorker {
  #thread: Worker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #lastId = 0;
  #allDone = Promise.resolve();
  readonly #pending = new Map<number, Pending>();

  constructor(private readonly options: WorkerOptions) {}

  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    control: JobControl = {},
  ): Promise<OutputOfJob<Name>> {
    const id = ++this.#lastId;
    clearTimeout(this.#idleTimer);
    this.#thread ??= this.#start();
    const thread = this.#thread;
    const post = (sent: ToWorker) => thread.postMessage(sent);
    post({ kind: 'run', id, name, input });
    control.signal?.addEventListener('abort', () => post({ kind: 'cancel', id }));
    const done = new Promise<Done>((resolve, reject) => this.#pending.set(id, { ...control, resolve, reject }));
    this.#allDone = Promise.allSettled([this.#allDone, done]).then(() => undefined);

    const { reply, written } = await done;
    for (const each of written) await this.options.onWritten(each);
    if (!reply.ok) throw new Refusal(reply.reason, reply.details);
    return reply.value as OutputOfJob<Name>;
  }

  /** For the app's own use of an operation, whose input the compiler checks. */
  runOperation<Name extends keyof Operations>(name: Name, input: InputOf<Operations[Name]>) {
    return this.run('operation', { name, input }) as Promise<OutputOf<Operations[Name]>>;
  }

  #start(): Worker {
    const { file, home } = this.options;
    const thread = new Worker(file, { workerData: { home }, env: SHARE_ENV });
    thread.on('message', (sent: FromWorker) => this.#receive(sent));
    thread.on('error', (error) => this.#lose(thread, error));
    thread.on('exit', () => this.#lose(thread, refusal('desktop.worker-ended')));
    return thread;
  }

  #receive(sent: FromWorker): void {
    const pending = this.#pending.get(sent.id);
    if (sent.kind === 'progress') {
      pending?.report?.(sent.progress);
      return;
    }
    this.#pending.delete(sent.id);
    pending?.resolve(sent);
    if (this.#pending.size === 0) this.#idleTimer = setTimeout(() => void this.#end(), this.options.idleMs ?? IDLE_MS);
  }

  /** The jobs of a thread that has crashed fail, and the next job starts another. */
  #lose(thread: Worker, error: unknown): void {
    if (thread !== this.#thread) return;
    this.#thread = undefined;
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }

  async #end(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.terminate();
  }

  async stop(): Promise<void> {
    await Promise.race([this.#allDone.then(() => this.#end()), sleep(LONGEST_STOP_MS, undefined, { ref: false })]);
  }
}
