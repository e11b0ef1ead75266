import { call } from '../api';
import { app } from '../state/app.svelte';
import { dialogs } from '../state/dialogs.svelte';
import { toast } from '../state/toast.svelte';
import { message } from '../../main/text/message';

/** Asks for a commit message, and commits the ledger in `root`. */
export async function commitLedger(root: string): Promise<void> {
  const t = app.text;
  const initial = app.word(message('commit.usual-message'));
  const done = await dialogs.ask(
    { title: t.commitLedger, action: t.commit, placeholder: t.commitHint, initial, draftKey: `commit\n${root}` },
    (text) => call('commit', { root, message: text }),
  );
  if (done) toast.show(done.commit ? t.committed(done.files.length, done.branch) : app.word(message('commit.nothing')));
}
