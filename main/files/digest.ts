/** Names one version of a text: the first 16 hex digits of its SHA-256. */
export function digest(content: string | Uint8Array): string {
  // Not imported, because loading it takes milliseconds that most commands need not spend.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex').slice(0, 16);
}
