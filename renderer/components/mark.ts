import type { Related, State } from '../../main/desktop/panel-types';

export type Mark = State | 'completed' | 'dropped' | 'missing';

/** In the order of the panel. */
export const STATES = ['doing', 'todo', 'review', 'blocked'] as const satisfies State[];

export const markOf = ({ standing, state }: Related): Mark => (standing === 'open' ? (state ?? 'todo') : standing);
