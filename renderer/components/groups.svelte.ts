import { SvelteSet } from 'svelte/reactivity';

export interface Group<Member> {
  id: string;
  title: string;
  members: Member[];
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
    return groups.flatMap(({ id, title, members }) => {
      const isFolded = this.has(id);
      const ontoggle = () => (isFolded ? this.delete(id) : this.add(id));
      return [
        { kind: 'heading', key: id, title, count: members.length, isFolded, ontoggle } satisfies Heading,
        ...(isFolded ? [] : members),
      ];
    });
  }
}
