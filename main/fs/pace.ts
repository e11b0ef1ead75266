const SLICE_MS = 4;

/** Shared, because many short runs in a row freeze the app as one long run does. */
let sliceEnd = 0;

/** Files are read synchronously, which is fastest. This keeps a long run of reads from freezing the app. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  for (const item of items) {
    visit(item);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setImmediate(resolve));
    sliceEnd = performance.now() + SLICE_MS;
  }
}
