export interface DiffLine {
  kind: 'hunk' | 'same' | 'added' | 'removed';
  number?: number;
  text: string;
}
