export const problemsMessages = {};
