// A hook runs around every tool call, so what a host sends is read with these and not with a schema library.

export type Fields = Record<string, unknown>;

export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');

export const fieldsIn = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};
