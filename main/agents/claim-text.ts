import type { SeenHolder } from './sessions/holders';

/** Where a task is worked on and who holds it, as a line of a list gives them. Empty if neither is known. */
export function claimText({ branch, holder }: { branch?: string; holder?: SeenHolder }): string {
  const who = holder && `${holder.host ?? 'agent'} (${holder.isLive ? 'live' : 'gone'})`;
  return [branch && `on ${branch}`, who && `held by ${who}`].filter(Boolean).join(', ');
}
