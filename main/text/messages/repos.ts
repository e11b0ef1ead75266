export const reposMessages = {};
