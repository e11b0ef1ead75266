export const hostsMessages = {};
