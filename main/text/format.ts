// The panel imports this too, so it may not use Node.

/** "1 file", "2 files". English only, since Chinese nouns have no plural. */
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
