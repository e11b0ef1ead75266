interface Bundles {
  hook: typeof import('../hooks/run');
  mcp: typeof import('../mcp/server');
}

/**
 * The hooks and the MCP server are built apart from the command line. In one build, what they share would be split into
 * many small files, and would hold all that any of them uses.
 */
export function loadBundle<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  return module.require(`${__dirname.replace(/[\\/]chunks$/, '')}/../${name}/main.cjs`) as Bundles[Name];
}
