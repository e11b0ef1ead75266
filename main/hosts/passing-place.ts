/** The disk image that the app came in, or the copy that macOS makes of a downloaded app for one run. */
const PASSING_PLACES = /^\/Volumes\/Ledgerbar[^/]*\/[^/]+\.app\/|\/AppTranslocation\//;

/** Whether the app runs from a path that will be gone later, and that no launcher may therefore name. */
export const isPassingPlace = (path: string, platform: NodeJS.Platform): boolean =>
  platform === 'darwin' && PASSING_PLACES.test(path);
