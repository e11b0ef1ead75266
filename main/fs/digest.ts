/** Names one version of a text: the first 16 hex digits of its SHA-256. */
export function digest(content: string | Uint8Array): string {
  // Not imported, because loading it takes milliseconds that a command which only reads need not spend.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/** The same for short texts, without that load: two 32-bit FNV-1a lanes. It is no defence against a crafted collision. */
export function fingerprint(text: string): string {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ (first >>> 7), 0x01000193);
  }
  return [first, second].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
