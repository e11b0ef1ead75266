import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ReviewWatch } from '../../main/desktop/review-watch';

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

const TASK = { root: '/shop', slug: 't' };

it('tells when a review differs from the last look, and reads nothing unless one is on screen', async () => {
  let files = 'as submitted';
  const read = vi.fn(async () => files);
  const changed = vi.fn();
  const watch = new ReviewWatch(read, changed);
  watch.follow(TASK);
  expect(vi.getTimerCount()).toBe(0);

  watch.setShown(true);
  await vi.advanceTimersByTimeAsync(5000);
  expect(read).toHaveBeenCalledWith(TASK);
  expect(watch.revision).toBe(1);
  files = 'moved';
  await vi.advanceTimersByTimeAsync(5000);
  expect([watch.revision, changed.mock.calls.length]).toEqual([2, 2]);

  watch.follow(undefined);
  expect(vi.getTimerCount()).toBe(0);
});

it('stops although a look is under way as the panel is hidden', async () => {
  const watch = new ReviewWatch(async () => watch.setShown(false), vi.fn());
  watch.follow(TASK);
  watch.setShown(true);
  await vi.advanceTimersByTimeAsync(1000);
  expect([vi.getTimerCount(), watch.revision]).toEqual([0, 0]);
});
