import type { Reply } from '../../main/desktop/panel-types';
import { call, type Input, type Name, type Output } from '../api';
import { app } from './app.svelte';

const SHOWN_MS = 8000;

interface Notice {
  message: string;
  isFailure?: boolean;
  undo?: () => Promise<unknown>;
}

class Toast {
  #current = $state.raw<Notice>();
  #timer: number | undefined;

  get current(): Notice | undefined {
    return this.#current;
  }

  show(message: string, undo?: Notice['undo']): void {
    this.#present({ message, undo });
  }

  fail(message: string): void {
    this.#present({ message, isFailure: true });
  }

  dismiss(): void {
    this.#current = undefined;
  }

  undo(): void {
    const undo = this.#current?.undo;
    this.dismiss();
    void undo?.();
  }

  #present(notice: Notice): void {
    this.#current = notice;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.dismiss(), SHOWN_MS);
  }
}

export const toast = new Toast();

/** Shows a refusal as a toast, for an action with no place of its own for it. */
export function reportFailure<T>(reply: Reply<T>): Reply<T> {
  if (!reply.ok) toast.fail(app.explain(reply.reason));
  return reply;
}

export async function attempt<N extends Name>(name: N, input: Input<N>): Promise<Reply<Output<N>>> {
  return reportFailure(await call(name, input));
}

/** For an action whose success would otherwise not show. */
export async function announce<N extends Name>(name: N, input: Input<N>, message: string): Promise<void> {
  const reply = await attempt(name, input);
  if (reply.ok) toast.show(message);
}
