// The entry of the app's worker thread. Nothing that it imports may use Electron.
import { homedir } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { failureOf, type Reply, type Written } from '../../operations/define';
import { type JobContext, jobs, type Jobs } from './jobs';
import type { FromWorker, ToWorker } from './protocol';

const port = parentPort as MessagePort;
const { home } = workerData as { home: string };
const running = new Map<number, AbortController>();

const post = (sent: FromWorker) => port.postMessage(sent);

async function run(id: number, name: string, input: unknown): Promise<void> {
  const controller = new AbortController();
  const written: Written[] = [];
  const context: JobContext = {
    caller: 'panel',
    cwd: homedir(),
    env: process.env,
    home,
    now: () => Date.now(),
    onWritten: (each) => void written.push(each),
    signal: controller.signal,
    report: (progress) => post({ kind: 'progress', id, progress }),
  };
  running.set(id, controller);
  let reply: Reply<unknown>;
  try {
    reply = { ok: true, value: await jobs[name as keyof Jobs](input as never, context) };
  } catch (error) {
    reply = failureOf(error);
  }
  running.delete(id);
  post({ kind: 'done', id, reply, written });
}

port.on('message', (sent: ToWorker) => {
  if (sent.kind === 'cancel') running.get(sent.id)?.abort();
  else void run(sent.id, sent.name, sent.input);
});
