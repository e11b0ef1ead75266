export const agentsMessages = {};
