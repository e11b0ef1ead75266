import type { Failure } from '../../main/desktop/panel-types';
import { call, type Input, type Name, type Output } from '../api';
import { app } from './app.svelte';

const SHOWN_MS = 8000;

class Toast {
  current = $state.raw<{ message: string; isFailure?: boolean; undo?: () => Promise<unknown> }>();
  #timer: number | undefined;

  show(message: string, undo?: () => Promise<unknown>, isFailure = false): void {
    this.current = { message, undo, isFailure };
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => (this.current = undefined), SHOWN_MS);
  }

  fail(message: string): void {
    this.show(message, undefined, true);
  }

  undo(): void {
    const undo = this.current?.undo;
    this.current = undefined;
    void undo?.();
  }
}

export const toast = new Toast();

export function explain({ code, reason }: Failure): string {
  const known: Partial<Record<string, string>> = app.text.refusals;
  return known[code] ?? app.explain(reason);
}

/** For an action with no place of its own to show a refusal. */
export async function attempt<N extends Name>(name: N, input: Input<N>): Promise<Output<N> | undefined> {
  const reply = await call(name, input);
  if (reply.ok) return reply.value;
  toast.fail(explain(reply));
  return undefined;
}

/** Resolves to why the action was refused, if it was. */
export async function refusalOf<N extends Name>(name: N, input: Input<N>, done?: (value: Output<N>) => void) {
  const reply = await call(name, input);
  if (!reply.ok) return explain(reply);
  done?.(reply.value);
  return undefined;
}

/** For an action whose success would otherwise not show. */
export async function announce<N extends Name>(name: N, input: Input<N>, message: string): Promise<void> {
  const refusal = await refusalOf(name, input);
  toast.show(refusal ?? message, undefined, refusal !== undefined);
}
