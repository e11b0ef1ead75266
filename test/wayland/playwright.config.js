import { tmpdir } from 'node:os';
import { join } from 'node:path';
import shared from '../../playwright.config.js';

export default { ...shared, testDir: '.', workers: 1, outputDir: join(tmpdir(), 'results') };
