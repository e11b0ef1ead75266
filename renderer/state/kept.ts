/** The page's own memory across restarts. Nothing in it is needed, so whatever does not parse is forgotten. */
export function recall(key: string): Record<string, string> {
  try {
    return { ...(JSON.parse(localStorage.getItem(key) ?? '{}') as Record<string, string>) };
  } catch {
    return {};
  }
}

export function keep(key: string, value: Record<string, string | undefined>): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Past its quota, the text still lives for as long as the page does.
  }
}
