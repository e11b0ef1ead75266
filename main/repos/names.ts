import { dirname } from 'node:path';
import { repositoryName } from '../git/checkout';
import { listRecent } from './recent';
import { isInSample, labelled } from './sample';

/** The folders above a repository, and last its own name. */
function partsOf(root: string): string[] {
  const folder = /[\\/]\.(bare|git)$/.test(root) ? dirname(root) : root;
  return [...dirname(folder).split(/[\\/]/).filter(Boolean), repositoryName(root)];
}

const endOf = (root: string, parts: number) => partsOf(root).slice(-parts).join('/');

function nameAmong(root: string, namesakes: string[]): string {
  for (let parts = 1; parts <= partsOf(root).length; parts++) {
    const name = endOf(root, parts);
    if (namesakes.every((other) => endOf(other, parts).toLowerCase() !== name.toLowerCase())) return name;
  }
  return root;
}

/**
 * Gives the name under which a folder is shown. One that shares its name with another of the `listed` repositories
 * gets as many of the folders above it as tell them apart: `work/api` and `oss/api`. The sample's label does that
 * for it, so it changes no other name.
 */
export function namesAmong(listed: string[], home: string): (root: string) => string {
  const keyOf = (root: string) => repositoryName(root).toLowerCase();
  const keyed = listed.filter((root) => !isInSample(home, root)).map((root) => ({ root, key: keyOf(root) }));
  return (root) => {
    if (isInSample(home, root)) return labelled(repositoryName(root), home, root);
    const key = keyOf(root);
    const namesakes = keyed.flatMap((other) => (other.key === key && other.root !== root ? other.root : []));
    return nameAmong(root, namesakes);
  };
}

/** `namesAmong` the repositories that are listed now. */
export function listedNames(home: string): (root: string) => string {
  const roots = listRecent(home).map(({ root }) => root);
  return namesAmong(roots, home);
}
