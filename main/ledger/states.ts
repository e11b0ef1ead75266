/** In the order of the index. */
export const STATES = ['todo', 'doing', 'blocked', 'review'] as const;
export type State = (typeof STATES)[number];

export const BLOCKER_CAUSES = ['dependency', 'manual'] as const;
export type BlockerCause = (typeof BLOCKER_CAUSES)[number];

/** How the owner's word arrived: in the panel, at a terminal, or relayed by an agent. */
export const CHANNELS = ['panel', 'terminal', 'agent'] as const;
export type Channel = (typeof CHANNELS)[number];

export type Counts = Record<State, number>;

/** The member of `choices` that `text` spells, in any case. */
export function oneOf<T extends string>(choices: readonly T[], text: string | undefined): T | undefined {
  if (choices.includes(text as T)) return text as T;
  const wanted = text?.trim().toLowerCase();
  return choices.find((choice) => choice === wanted);
}

export function countStates(tasks: Iterable<{ state: State }>): Counts {
  const counts = { todo: 0, doing: 0, blocked: 0, review: 0 };
  for (const { state } of tasks) counts[state]++;
  return counts;
}
