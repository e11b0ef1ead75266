import { toolsOnlySetup } from '../config/tools-only';

export const setup = toolsOnlySetup('.gemini/settings.json');
