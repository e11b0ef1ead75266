import { toolsOnlySetup } from '../config/tools-only';

export const setup = toolsOnlySetup('.cursor/mcp.json');
