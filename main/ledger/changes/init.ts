import type { Draft } from '../draft';
import { agentNotes, emptyCheckpoint, MERGE_RULE, PRETTIER_SETTINGS } from '../format/scaffold';
import type { Language } from '../../text/language';
import { paths } from '../layout';

export function setLanguage(draft: Draft, language: Language | undefined): void {
  if (!language || (draft.has(paths.language) && draft.language() === language)) return;
  const file = draft.edit(paths.language);
  file.splice(0, file.all.length, [language]);
}

/** Creates what is missing, and leaves what is there. */
export function initLedger(draft: Draft, input: { language?: Language }): { created: boolean } {
  const created = !draft.has(paths.index) && !draft.has(paths.log);
  setLanguage(draft, input.language);
  const language = draft.language();
  const scaffold = {
    [paths.checkpoint]: emptyCheckpoint(language),
    [paths.agentNotes]: agentNotes[language],
    [paths.prettierSettings]: PRETTIER_SETTINGS,
    [paths.archiveKeeper]: '',
  };
  for (const [path, text] of Object.entries(scaffold)) if (!draft.has(path)) draft.edit(path, text);
  draft.rebuildViews();

  const attributes = draft.edit(paths.gitAttributes);
  if (!attributes.all.some((line) => /log\.md\s.*merge/.test(line))) {
    attributes.splice(attributes.all.length, 0, [MERGE_RULE]);
  }
  if (created) draft.record({ kind: 'created' });
  return { created };
}
