// The panel asks this too, so nothing here may need Node.
import type { FileChange } from './types';

/** Whether a file is, or may be, the task's work. The others are folded, and no part of what is accepted. */
export const isUnderReview = ({ whose }: FileChange): boolean => whose !== 'other' && whose !== 'earlier';
