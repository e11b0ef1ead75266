export const desktopMessages = () => ({});
