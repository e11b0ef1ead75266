import { fieldsIn } from '../protocol/fields';

/** What the check of a connection sends to a hook in place of an event. It belongs to no session, and so leaves none. */
export const PROBE = { hook_event_name: 'LedgerbarCheck' };

export const isProbe = (sent: unknown): boolean => fieldsIn(sent).hook_event_name === PROBE.hook_event_name;
