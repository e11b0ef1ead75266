import { SvelteSet } from 'svelte/reactivity';

export interface Group<Member> {
  id: string;
  title: string;
  members: Member[];
  /** Where more members are still on their way. */
  count?: number;
}

export interface Heading {
  kind: 'heading';
  key: string;
  title: string;
  count: number;
  isFolded: boolean;
  ontoggle: () => unknown;
}

/** Which groups of a list are folded. */
export class Folds extends SvelteSet<string> {
  flatten<Member>(groups: Group<Member>[]): (Heading | Member)[] {
    return groups.flatMap(({ id, title, members, count = members.length }) => {
      const isFolded = this.has(id);
      const ontoggle = () => (isFolded ? this.delete(id) : this.add(id));
      return [
        { kind: 'heading', key: id, title, count, isFolded, ontoggle } satisfies Heading,
        ...(isFolded ? [] : members),
      ];
    });
  }
}
