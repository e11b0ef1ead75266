import { Refusal } from '../text/refusal';

/** The original plugin's error codes. */
type MemoryCode =
  | 'unknown_target'
  | 'bad_target'
  | 'bad_date'
  | 'not_found'
  | 'unreadable'
  | 'too_large'
  | 'no_store'
  | 'no_section'
  | 'ambiguous_section'
  | 'no_match'
  | 'ambiguous'
  | 'not_an_entry'
  | 'empty_text'
  | 'multiline_text'
  | 'empty_heading'
  | 'invalid_body'
  | 'invalid_structure'
  | 'empty_query'
  | 'search_disabled'
  | 'revision_required'
  | 'no_revision'
  | 'nothing_to_prune'
  | 'read_only'
  | 'write_disabled'
  | 'lock_timeout'
  | 'conflict'
  | 'backup_failed'
  | 'write_failed';

export class MemoryRefusal extends Refusal<MemoryCode> {}

const LINES_NAMED = 50;

/** A refusal that points at lines. A common word can be on thousands, so only the first are given. */
export function refusalAtLines(code: MemoryCode, all: number[], message: (at: string) => string): MemoryRefusal {
  const lines = all.slice(0, LINES_NAMED);
  const more = all.length > lines.length ? ` and ${all.length - lines.length} more` : '';
  return new MemoryRefusal(code, message(lines.join(', ') + more), { lines });
}
