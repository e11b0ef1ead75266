import { entry } from './entry';

/** Words that follow the name of a file that cannot be read. */
const readCauses = {
  'files.is-link': entry({
    code: 'unsafe-path',
    en: () => 'is a symbolic link, which is not followed. Put the real one there',
    zh: () => '是符号链接，不会被跟随。请把真实的文件或文件夹放在那里',
  }),
  'files.is-dead-link': entry({
    code: 'unreadable',
    en: () => 'is a symbolic link that leads nowhere',
    zh: () => '是符号链接，但指向的位置不存在',
  }),
  'files.is-not-regular': entry({ code: 'unreadable', en: () => 'is not a regular file', zh: () => '不是普通文件' }),
  'files.is-not-utf8': entry({
    code: 'unreadable',
    en: () => 'is not valid UTF-8. Save it as UTF-8',
    zh: () => '不是有效的 UTF-8。请以 UTF-8 编码保存',
  }),
  'files.is-too-large': entry<{ megabytes: number }>({
    code: 'too-large',
    en: ({ megabytes }) => `is over the limit of ${megabytes} MB`,
    zh: ({ megabytes }) => `超过了 ${megabytes} MB 的上限`,
  }),
  'files.will-not-open': entry<{ why: string }>({
    code: 'unreadable',
    en: ({ why }) => `cannot be read: ${why}`,
    zh: ({ why }) => `无法读取：${why}`,
  }),
};

/** What the system's error codes mean. */
const systemCauses = {
  'files.disk-full': entry({ en: () => 'the disk is full', zh: () => '磁盘已满' }),
  'files.quota-used': entry({ en: () => 'the disk quota is used up', zh: () => '磁盘配额已用完' }),
  'files.over-system-limit': entry({
    en: () => 'the file would be larger than the system allows',
    zh: () => '文件将超过系统允许的大小',
  }),
  'files.disk-read-only': entry({ en: () => 'the disk is read-only', zh: () => '磁盘是只读的' }),
  'files.permission-denied': entry({ en: () => 'permission denied', zh: () => '没有权限' }),
  'files.busy': entry({ en: () => 'another program is holding a file', zh: () => '有文件被其他程序占用' }),
  'files.disk-error': entry({ en: () => 'the disk reported an error', zh: () => '磁盘报告了错误' }),
};

export const filesMessages = () => ({
  ...readCauses,
  ...systemCauses,
  /** Its code is that of its cause. */
  'files.cannot-read': entry<{ path: string; cause: string }>({
    en: ({ path, cause }) => `${path} ${cause}.`,
    zh: ({ path, cause }) => `${path} ${cause}。`,
  }),
  'files.cannot-write': entry<{ path: string; cause: string }>({
    code: 'write-failed',
    en: ({ path, cause }) => `Could not write to ${path}: ${cause}.`,
    zh: ({ path, cause }) => `无法写入 ${path}：${cause}。`,
  }),
  'files.locked': entry<{ folder: string }>({
    code: 'locked',
    en: ({ folder }) => `Another writer is holding ${folder}. Nothing was changed; try again.`,
    zh: ({ folder }) => `另一个写入者正占用 ${folder}。未做任何更改，请重试。`,
  }),
  'files.lock-lost': entry<{ folder: string }>({
    code: 'locked',
    en: ({ folder }) => `Another writer took over ${folder}. Try again.`,
    zh: ({ folder }) => `另一个写入者接管了 ${folder}。请重试。`,
  }),
  'files.overtaken': entry({
    code: 'locked',
    en: () => 'This writer was paused, and another took over. Check whether the change was made.',
    zh: () => '本次写入曾被暂停，已由另一个写入者接管。请检查更改是否已生效。',
  }),
  'files.being-written': entry<{ path: string }>({
    code: 'changed',
    en: ({ path }) => `Another program is writing ${path}. Try again.`,
    zh: ({ path }) => `另一个程序正在写入 ${path}。请重试。`,
  }),
  'files.keeps-changing': entry<{ path: string }>({
    code: 'changed',
    en: ({ path }) => `Another program keeps rewriting ${path}. Nothing was changed.`,
    zh: ({ path }) => `另一个程序在不断改写 ${path}。未做任何更改。`,
  }),
  'files.stopped-half-way': entry<{ cause: string }>({
    code: 'write-failed',
    remedy: 'repair',
    en: ({ cause }) => `The change stopped half-way (${cause}). The next write, or a repair, finishes or undoes it.`,
    zh: ({ cause }) => `更改中途停止（${cause}）。下一次写入或修复会将它完成或撤销。`,
  }),
  'files.not-json': entry<{ file: string; line: number }>({
    code: 'unreadable',
    en: ({ file, line }) => `${file}:${line} is not valid JSON. It was left as it is.`,
    zh: ({ file, line }) => `${file}:${line} 不是有效的 JSON，文件保持原样。`,
  }),
  'files.unexpected-json': entry<{ file: string; key: string }>({
    code: 'unreadable',
    en: ({ file, key }) => `"${key}" in ${file} is not what its host expects. The file was left as it is.`,
    zh: ({ file, key }) => `${file} 中的“${key}”不是其宿主所要求的形式，文件保持原样。`,
  }),
});
