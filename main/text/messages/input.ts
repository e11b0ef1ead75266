export const inputMessages = {};
