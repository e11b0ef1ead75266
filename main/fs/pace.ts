const SLICE_MS = 4;

/** Shared, because many short runs in a row freeze the app as one long run does. */
let sliceEnd = 0;

/** Lets the app's other work run, if the thread has been busy for a while. Call it between long steps. */
export async function restIfDue(): Promise<void> {
  if (performance.now() < sliceEnd) return;
  await new Promise((resolve) => setImmediate(resolve));
  sliceEnd = performance.now() + SLICE_MS;
}

/** Files are read synchronously, which is fastest. This keeps a long run of reads from freezing the app. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  for (const item of items) {
    visit(item);
    // Asked here too, because an await for each item would slow a long run.
    if (performance.now() >= sliceEnd) await restIfDue();
  }
}
