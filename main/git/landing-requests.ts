/** What Accept asks of the agent. Ledgerbar itself never commits or merges code. */
export const LANDING_REQUESTS = ['commit', 'merge', 'pr'] as const;
export const LANDING_CHOICES = ['none', ...LANDING_REQUESTS] as const;

export type LandingRequest = (typeof LANDING_REQUESTS)[number];
export type LandingChoice = (typeof LANDING_CHOICES)[number];

/** As the agent reads them. */
export const REQUEST_TEXTS: Record<LandingRequest, string> = {
  commit: 'Please commit the changes of this task, and no others.',
  merge: 'Please commit the changes of this task, and no others, and merge them into the default branch.',
  pr: 'Please commit the changes of this task, and no others, push them on a branch and open a pull request.',
};

/** Each completes "ask the agent to …". */
export const REQUEST_NAMES: Record<LandingRequest, string> = {
  commit: 'commit',
  merge: 'merge',
  pr: 'open a pull request',
};
