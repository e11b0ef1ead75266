export const memoryMessages = {};
