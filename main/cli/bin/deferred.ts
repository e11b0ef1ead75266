/**
 * Each takes a millisecond or two to load, and is imported by files that most commands need for something else.
 * Loading one has no effect that other code counts on.
 */
export const DEFERRED = new Set([
  './markdown-it.cjs',
  'child_process',
  'node:child_process',
  'node:crypto',
  'node:fs/promises',
  'node:timers/promises',
]);

/** Stands for a module's exports, and loads it when the first of them is read. */
export function loadedOnUse(load: () => unknown): object {
  let loaded: object | undefined;
  function real(): object {
    loaded ??= load() as object;
    return loaded;
  }
  return new Proxy(
    {},
    {
      get: (_standIn, name): unknown => Reflect.get(real(), name),
      // With these two, the exports can also be copied, as the bundler does for `import * as`.
      ownKeys: () => Object.keys(real()),
      getOwnPropertyDescriptor(_standIn, name) {
        const descriptor = Reflect.getOwnPropertyDescriptor(real(), name);
        return descriptor && { ...descriptor, configurable: true };
      },
    },
  );
}
