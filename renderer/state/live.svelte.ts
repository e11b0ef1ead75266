import type { Reply } from '../../main/desktop/panel-types';
import { call, type Input, type Name, type Output } from '../api';
import { app } from './app.svelte';

type Plain = string | number | boolean | undefined;
type Trigger = () => Plain | Plain[];

/** An effect that calls the result runs again when the value differs, not whenever what it is read from is replaced. */
function onlyWhenChanged(read: Trigger): () => unknown {
  const value = $derived(JSON.stringify(read()));
  return () => value;
}

/**
 * The answer to an operation, asked again whenever its input or the value of one of `triggers` changes. No input asks nothing. One request
 * is under way at a time, so a burst of changes costs two.
 */
export function live<N extends Name>(name: N, input: () => Input<N> | undefined, ...triggers: Trigger[]) {
  const key = $derived(JSON.stringify(input()) as string | undefined);
  const watched = triggers.map(onlyWhenChanged);
  let loaded = $state.raw<{ key: string; reply: Reply<Output<N>> }>();
  let wanted: string | undefined;
  let running: Promise<void> | undefined;

  async function drain(): Promise<void> {
    while (wanted) {
      const asked = wanted;
      wanted = undefined;
      loaded = { key: asked, reply: await call(name, JSON.parse(asked) as Input<N>) };
    }
  }

  function reload(): Promise<void> {
    wanted = key;
    running ??= drain().finally(() => {
      running = undefined;
    });
    return running;
  }

  $effect(() => {
    for (const read of watched) read();
    void reload();
  });

  const current = $derived(loaded?.key === key ? loaded?.reply : undefined);
  return {
    reload,
    get value() {
      return current?.ok ? current.value : undefined;
    },
    /** Also the answer to the input before, while the next one is on its way. */
    get latest() {
      return key && loaded?.reply.ok ? loaded.reply.value : undefined;
    },
    get failure() {
      return current?.ok === false ? current : undefined;
    },
    /** The failure, in words for the owner. */
    get problem() {
      return current?.ok === false ? app.explain(current.reason) : undefined;
    },
  };
}
