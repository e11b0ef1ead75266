import { HOUR_MS } from '../../text/format';

/** How long the panel can answer a dialog. */
export const LONGEST_DIALOG_MS = 23 * HOUR_MS;

/** What a host shows the owner in a dialog of its own. */
export interface Dialog {
  reason: 'permission' | 'question';
  /** The command, the file or the question. */
  text: string;
  /** The host's name for the tool. */
  tool?: string;
  /** The rest of what would be allowed: the change to a file, or a tool's other arguments. */
  detail?: string;
  options?: string[];
}

/** Something that a session needs of the owner, as its journal keeps it. */
export interface Wait extends Omit<Dialog, 'reason'> {
  id: string;
  reason: Dialog['reason'] | 'error';
  since: number;
  /** It was too long to keep whole, so it can be allowed only in the terminal. */
  isCut?: boolean;
  /** For a dialog: a fingerprint of the call that it holds up, and the subagent that made the call. */
  dialog?: { call: string; subagent: string };
  /** The hook that stays to pass on the panel's answer. */
  hookPid?: number;
}

const MOST_CHARACTERS = 20_000;
const MOST_OPTIONS = 12;

/** Cuts a wait's texts to the size that is kept. */
export function bounded(wait: Wait): Wait {
  const { text, detail, options } = wait;
  const isCut = [text, detail ?? ''].some(({ length }) => length > MOST_CHARACTERS);
  return {
    ...wait,
    text: text.slice(0, MOST_CHARACTERS),
    detail: detail?.slice(0, MOST_CHARACTERS),
    options: options?.slice(0, MOST_OPTIONS).map((option) => option.slice(0, 200)),
    ...(isCut && { isCut }),
  };
}
