import type { ParkedRow } from '../../main/desktop/panel-types';
import { Folds } from '../components/groups.svelte';

type ListName = ParkedRow['origin'] | 'done';
type Placed = Pick<ParkedRow, 'status' | 'origin' | 'kind'>;

export const isClosed = ({ status }: Placed): boolean => status === 'done' || status === 'dropped';
export const listOf = (item: Placed): ListName => (isClosed(item) ? 'done' : item.origin);

/** What the Parked tab is showing. It outlasts a visit to another tab. */
class ParkedView {
  /** Undefined until one has been chosen. */
  list = $state<ListName>();
  scope = $state<'here' | 'all'>('here');
  readonly folds = new Folds();

  reveal(item: Placed): void {
    this.list = listOf(item);
    this.folds.delete(item.kind);
  }
}

export const view = new ParkedView();
