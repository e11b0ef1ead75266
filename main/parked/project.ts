import { checkoutOf, repositoryName, repositoryRoot, worktreesOf } from '../git/checkout';

const folded = (path: string) =>
  path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/(?<=.)\/$/, '');

/** Finds the repository of a project: that folder, one below it, one of its worktrees, or its bare name. */
export function repositoryFinder(
  repositories: { root: string; roots: string[] }[],
): (project: string) => string | undefined {
  const owners = new Map(
    repositories.flatMap(({ root, roots }) =>
      [repositoryName(root), ...roots].map((name) => [folded(name), root] as const),
    ),
  );
  return (project) => {
    // The nearest one wins, where one repository lies inside another.
    for (let path = folded(project); path; path = path.slice(0, Math.max(0, path.lastIndexOf('/')))) {
      const owner = owners.get(path);
      if (owner) return owner;
    }
    return undefined;
  };
}

function repositoryAround(folder: string): string {
  return repositoryRoot(checkoutOf(folder)?.top ?? folder);
}

/** Tells the projects that are the same as a working folder's. Outside git, that is only the folder itself. */
export function sameProjectAs(folder: string): (project: string) => boolean {
  if (!checkoutOf(folder)) {
    return (project) => [folder, repositoryName(folder)].some((each) => folded(each) === folded(project));
  }
  const root = repositoryAround(folder);
  const find = repositoryFinder([{ root, roots: [root, folder, ...worktreesOf(root).roots] }]);
  return (project) => find(project) !== undefined;
}
