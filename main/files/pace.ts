import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

/** Files are read synchronously, which is fastest. This keeps a long run of reads from freezing the app. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
