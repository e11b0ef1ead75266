import { call } from '../api';

const wanted: string[] = [];

/** Has the app watch a repository's memory files while a component that shows them is mounted. */
export function watchMemory(repo: () => string): void {
  const tell = () => void call('shell.watch-memory', { repo: wanted.at(-1) });
  $effect(() => {
    const root = repo();
    wanted.push(root);
    tell();
    return () => {
      wanted.splice(wanted.lastIndexOf(root), 1);
      tell();
    };
  });
}
