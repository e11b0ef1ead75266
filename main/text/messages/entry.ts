/** What scripts see of a refusal. Many messages share one. */
export type RefusalCode =
  | 'invalid' // the arguments are wrong, whatever the files hold
  | 'forbidden' // this caller may not do that
  | 'no-ledger'
  | 'not-found'
  | 'exists'
  | 'wrong-state'
  | 'held' // another live session has the task
  | 'dependency'
  | 'changed' // the file is no longer the version the caller saw
  | 'inconsistent'
  | 'unreadable'
  | 'too-large'
  | 'unsafe-path'
  | 'locked'
  | 'write-failed'
  | 'error'; // not foreseen

/** A way out that differs between the command line, the tools and the panel, each of which words it for itself. */
export type Remedy =
  | 'init'
  | 'repair'
  | 'trust-link'
  | 'append-memory'
  | 'choose-line'
  | 'read-revision'
  | 'list-backups'
  | 'list-items'
  | 'store-key'
  | 'edit-dependencies'
  | 'ask-for-signoff'
  | 'take-over'
  | 'read-plan';

export type Param = string | number | boolean | undefined | readonly string[];

/** One message in both languages. Its words name no command, flag or tool: those belong to its remedy. */
export interface Entry<Params, Code extends string> {
  /** Left out for a message that is never a refusal by itself. */
  code?: Code;
  remedy?: Remedy;
  en: (params: Params) => string;
  zh: (params: Params) => string;
}

/** Give the parameters' type: `entry<{ slug: string }>({ … })`. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- lets a message without parameters be named alone
export function entry<Params extends Record<string, Param> | void = void, Code extends string = RefusalCode>(
  wording: Entry<Params, NoInfer<Code>>,
): Entry<Params, Code> {
  return wording;
}
