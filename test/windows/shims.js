// Batch files in the forms that installers write.

const lines = (...text) => `${text.join('\r\n')}\r\n`;

export const npmScriptShim = (script, runtime = 'node') =>
  lines(
    '@ECHO off',
    'SET dp0=%~dp0',
    `SET "_prog=${runtime}"`,
    `endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\${script}" %*`,
  );

export const npmProgramShim = (program) => lines('@ECHO off', 'SET dp0=%~dp0', `"%dp0%\\${program}"   %*`);

export const editorShim = (program) =>
  lines('@echo off', 'set ELECTRON_RUN_AS_NODE=1', `"%~dp0..\\${program}" "%~dp0..\\resources\\app\\out\\cli.js" %*`);
