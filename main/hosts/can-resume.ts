import { findHost } from './list';

/** Whether this host has a command that continues a session once it has ended. */
export const canResume = (host: string | undefined): boolean => findHost(host)?.hooks?.resumeArguments !== undefined;
