import * as z from 'zod/mini';

/**
 * What connecting added to one of a host's files. Our entries are found without it. It only lets the file go back to
 * the byte, and tells which of the host's own settings were turned on by us.
 */
export const additionSchema = z.object({
  file: z.string(),
  isNew: z.boolean(),
  /** The text of a JSON file that held only white space. */
  blank: z.optional(z.string()),
  blocks: z.array(z.string()),
  entries: z.array(
    z.object({
      path: z.array(z.string()),
      value: z.unknown(),
      isItem: z.optional(z.boolean()),
      depth: z.number(),
      replaced: z.optional(z.string()),
    }),
  ),
});
export type Addition = z.infer<typeof additionSchema>;

export const nothingAdded = (file: string): Addition => ({ file, isNew: false, blocks: [], entries: [] });

/** One of a host's files. Each method refuses a text that it cannot be sure of. */
export interface ConfigFile {
  file: string;
  /** Only Ledgerbar makes a file of this name, so once empty it goes, with or without a record. */
  isNamedForUs?: boolean;
  /** Whether the text has all that the host needs to run us. */
  isConnected(text: string): boolean;
  /** Adds what is missing. What is there stays where it is, with any changes that the user made to it. */
  connect(text: string, known: Addition): { text: string; addition: Addition };
  disconnect(text: string, known: Addition): string;
}
