/**
 * What a hook prints when it has nothing to say, fails, or has lost its app, for the hosts that take silence for a
 * refusal. It is apart from the hosts' other traits, because it is needed when those cannot be loaded.
 */
export const EMPTY_REPLIES: ReadonlyMap<string, string> = new Map([
  // Each of Cursor's events reads its own field, and ignores the other.
  ['cursor', '{"permission":"allow","continue":true}'],
]);
