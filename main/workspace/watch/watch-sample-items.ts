import { isInSample } from '../../repos/sample';
import type { Workspace } from '../model/workspace';

/**
 * The sample's parked items have a folder of their own, which is not watched. They are written before the sample is
 * listed, and deleted before it is taken off the list, so the list tells when to read them. Returns how to stop.
 */
export function watchSampleItems(workspace: Workspace, failed: (error: unknown) => void): () => void {
  const hasSample = () => workspace.repositories.some(({ root }) => isInSample(workspace.options.home, root));
  let hadSample = hasSample();
  return workspace.on('list', () => {
    if (hasSample() === hadSample) return;
    hadSample = !hadSample;
    workspace.readParked('everything').catch(failed);
  });
}
