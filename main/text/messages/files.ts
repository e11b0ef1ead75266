export const filesMessages = {};
