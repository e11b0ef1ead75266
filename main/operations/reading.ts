export const readingOperations = {};
