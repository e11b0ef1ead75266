/** How the entries that record a change to a task begin. */
const EVENT = /^\\*(?:todo_\w+ \S+ [→—[(]|\S+ archived — )/;

/** A note is logged as it is, so one that would pass for an event, such as the owner's feedback, gets a backslash. */
export const escapeNote = (note: string): string => (EVENT.test(note) ? `\\${note}` : note);

export const unescapeNote = (text: string): string => (EVENT.test(text) ? text.replace(/^\\/, '') : text);
