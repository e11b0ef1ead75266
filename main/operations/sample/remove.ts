import { rmdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { deliveredMarkers, openMarkers, removeMessage, withTexts } from '../../agents/messages/store';
import { sessionsFolder } from '../../agents/sessions/journal';
import { isInside } from '../../fs/paths';
import { namesIn } from '../../fs/read';
import { deleteBackups } from '../../memory/backups';
import { MemoryPlaces } from '../../memory/places';
import { pendingHandOffs, setHandOff } from '../../parked/hand-offs';
import { ParkedStore } from '../../parked/store';
import { changeItems } from '../../parked/write';
import { deleteAuthorships } from '../../repos/authors';
import { deleteRecord, listRecords } from '../../repos/recent';
import { isSampleSession, sampleFolder, sampleUserHome } from '../../repos/sample';
import { deleteChecks } from '../../review/checks/log';
import { forgetLanding, readLandings } from '../../review/landing/records';
import { Store } from '../../review/store/store';
import { readSettings } from '../../settings/settings';
import { unlessFailed } from '../../text/refusal';
import type { Context } from '../define';

type IsRemoved = (path: string | undefined) => boolean;

/** A link is removed, and never followed. Windows lets go of a watched folder only after a moment. */
const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

function removeAgents(isRemoved: IsRemoved, home: string): void {
  for (const { message, marker } of withTexts(home, [...openMarkers(home), ...deliveredMarkers(home)])) {
    if (isRemoved(message.task?.root) || isSampleSession(message.session)) removeMessage(home, marker);
  }
  for (const name of namesIn(sessionsFolder(home)).filter(isSampleSession)) remove(join(sessionsFolder(home), name));
}

/** What the owner parked while trying the sample is in the list that all their repositories share. */
async function removeParked(isRemoved: IsRemoved, context: Context): Promise<void> {
  for (const { id, project } of pendingHandOffs(context.home)) {
    if (isRemoved(project)) setHandOff(context.home, id, undefined);
  }
  const store = new ParkedStore(context.env);
  async function parkedInSample() {
    await store.read();
    return store.items.filter(({ project }) => isRemoved(project));
  }
  if ((await parkedInSample()).length === 0) return;
  await changeItems(store, context, async (writer) => {
    for (const item of await parkedInSample()) writer.delete(item);
  });
}

function removeRecordsOf(root: string, { home, env }: Context): void {
  // Git is not asked for the folder: for a sample without one, it could name a repository of the owner's around it.
  remove(Store.of(home, { commonFolder: join(root, '.git') }).folder);
  deleteChecks(home, root);
  deleteAuthorships(home, root);
  const places = new MemoryPlaces(readSettings(home), env);
  for (const file of places.searched(root, 'project', true).files) deleteBackups(places, file);
}

/** Deletes the sample's agents, and its repositories at or below `folder` with all that was recorded about them. */
export async function removeSample(folder: string, context: Context): Promise<void> {
  const { home, now } = context;
  const isRemoved: IsRemoved = (path) => path !== undefined && isAbsolute(path) && isInside(folder, path);
  const listed = listRecords(home).map(({ root }) => root);
  const present = namesIn(sampleFolder(home)).map((name) => join(sampleFolder(home), name));
  const roots = [...new Set([...listed, ...present])].filter(isRemoved);

  removeAgents(isRemoved, home);
  await removeParked(isRemoved, context);
  for (const { repo, slug } of readLandings(home, now())) if (isRemoved(repo)) forgetLanding(home, repo, slug);
  for (const root of roots) removeRecordsOf(root, context);
  remove(sampleUserHome(home));
  remove(folder);
  // This fails, as it should, while the folder holds another sample repository.
  unlessFailed(() => rmdirSync(sampleFolder(home)));
  // Last, so that after a failure the panel still offers to remove it.
  for (const root of roots) deleteRecord(home, root);
}
