export const parkedMessages = {};
