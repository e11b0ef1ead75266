/**
 * Runs a function in the app's main process. It starts on a turn of the event loop, since the debugger loses an answer
 * that is collected as garbage before promises are next settled.
 */
export const inMain = (app, work, given) =>
  app.evaluate(
    new Function('electron', 'given', `return new Promise(setImmediate).then(() => (${work})(electron, given));`),
    given,
  );
