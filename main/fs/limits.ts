export const MEGABYTE = 1024 * 1024;

/** Far above real use. Past one of these, input is refused before it is read. */
export const limits = {
  tasks: 100_000,
  taskBytes: 4 * MEGABYTE,
  indexBytes: 64 * MEGABYTE,
  logBytes: 256 * MEGABYTE,
  titleCharacters: 1000,
  textCharacters: 100_000,
  listItems: 1000,
  slugCharacters: 120,
};
