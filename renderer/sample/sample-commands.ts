import { viewed } from '../diff/viewed.svelte';
import { app } from '../state/app.svelte';
import { drafts } from '../state/drafts.svelte';
import { nav } from '../state/nav.svelte';
import { attempt, toast } from '../state/toast.svelte';

export async function addSample(): Promise<void> {
  toast.show(app.text.sample.making);
  const reply = await attempt('sample.add', {});
  if (!reply.ok) return;
  toast.dismiss();
  nav.showList('inbox', reply.value.root);
}

export async function removeSample(): Promise<void> {
  const samples = app.state.repos.filter(({ isSample }) => isSample);
  const reply = await attempt('sample.remove', {});
  if (!reply.ok) return;
  for (const { root } of samples) {
    drafts.discardAbout(root);
    viewed.discardAbout(root);
  }
  nav.showList('inbox');
  toast.show(app.text.sample.removed);
}
