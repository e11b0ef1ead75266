/** A removed line is on the side `before`. Added and unchanged lines are on the side `after`. */
export type Side = 'before' | 'after';

export interface LinePlace {
  path: string;
  side: Side;
  line: number;
}

/** Lines of one side of a file, with their code. */
export interface LineRange {
  path: string;
  side: Side;
  from: number;
  to: number;
  quote: string;
}
