import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HostTraits } from '../../agents/active-session';
import type { AgentEvent, EventOf, ToolCall } from '../../agents/events';
import { respondTo } from '../../agents/respond';
import { SAMPLE_HOST, SAMPLE_SESSION_PREFIX } from '../../repos/sample';
import { handlers as claims } from '../claims/handlers';
import type { Context } from '../define';
import type { Edit } from './shop';
import type { Stage } from './stage';

const HOST: HostTraits = { id: SAMPLE_HOST.id, contextBytes: 8000, hasResidentSection: false, folderVariables: [] };

type Given<Name extends keyof typeof claims> = Parameters<(typeof claims)[Name]>[0];
type Ending = Partial<Pick<EventOf<'after-tool'>, 'exitCode' | 'hasFailed'>>;

/** An agent that follows a script. It reports what it does by the same events as a real agent's hooks. */
export class SampleAgent {
  readonly context: Context;
  readonly #id: string;

  constructor(
    private readonly stage: Stage,
    number: number,
  ) {
    this.#id = `${SAMPLE_SESSION_PREFIX}${number}`;
    this.context = { ...stage.owner, caller: 'agent', session: this.#id };
  }

  async #report(event: AgentEvent): Promise<void> {
    await respondTo(event, { id: this.#id, host: HOST }, this.context);
  }

  async #call(call: ToolCall, effect: () => unknown, ending: Ending = {}): Promise<void> {
    await this.#report({ kind: 'before-tool', call });
    await effect();
    await this.#report({ kind: 'after-tool', call, hasFailed: false, isSubagent: false, ...ending });
  }

  #useTool(name: string, input: Record<string, unknown>, effect: () => unknown): Promise<void> {
    return this.#call({ kind: 'our-tool', name, input, callId: undefined }, effect);
  }

  beginTurn(text: string): Promise<void> {
    return this.#report({ kind: 'prompt', text, isFromOwner: true });
  }

  endTurn(reply: string): Promise<void> {
    return this.#report({ kind: 'turn-end', reply, isSubagent: false });
  }

  /** Opens the session, and takes up a task. */
  async start(task: Given<'claim'>): Promise<void> {
    await this.#report({ kind: 'session-start', isAfterCompaction: false });
    await this.beginTurn(`Work on ${task.slug}.`);
    await this.#useTool('todo_start', task, () => claims.claim(task, this.context));
  }

  submit(work: Given<'submit'>): Promise<void> {
    return this.#useTool('todo_submit', work, () => claims.submit(work, this.context));
  }

  ask(question: Given<'ask'>): Promise<void> {
    return this.#useTool('todo_ask', question, () => claims.ask(question, this.context));
  }

  create(path: string, text: string): Promise<void> {
    const edits = [{ path, change: { kind: 'overwrite', text } } as const];
    return this.#call({ kind: 'file-edits', edits }, () => this.stage.write({ [path]: text }));
  }

  edit({ path, oldText, newText }: Edit): Promise<void> {
    const replacements = [{ oldText, newText, isEverywhere: false }];
    const text = readFileSync(join(this.stage.root, path), 'utf8').replace(oldText, () => newText);
    const call: ToolCall = { kind: 'file-edits', edits: [{ path, change: { kind: 'replace', replacements } }] };
    return this.#call(call, () => this.stage.write({ [path]: text }));
  }

  /** Nothing is run, since the owner may have no Node. The outcome is the one that the command would have. */
  check(command: string, exitCode: number): Promise<void> {
    const call: ToolCall = { kind: 'shell', command, description: '', language: 'bash', folder: this.stage.root };
    return this.#call(call, () => undefined, { exitCode, hasFailed: exitCode !== 0 });
  }
}
