import type { Entry, Param } from './entry';

/** The original plugin's error codes. */
type MemoryCode =
  | 'unknown_target'
  | 'bad_target'
  | 'bad_date'
  | 'not_found'
  | 'unreadable'
  | 'too_large'
  | 'no_store'
  | 'no_section'
  | 'ambiguous_section'
  | 'no_match'
  | 'ambiguous'
  | 'not_an_entry'
  | 'empty_text'
  | 'multiline_text'
  | 'empty_heading'
  | 'invalid_body'
  | 'invalid_structure'
  | 'empty_query'
  | 'search_disabled'
  | 'revision_required'
  | 'no_revision'
  | 'nothing_to_prune'
  | 'read_only'
  | 'write_disabled'
  | 'lock_timeout'
  | 'conflict'
  | 'backup_failed'
  | 'write_failed';

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- lets a message without parameters be named alone
const entry = <Params extends Record<string, Param> | void = void>(wording: Entry<Params, MemoryCode>) => wording;

export const memoryMessages = () => ({
  'memory.unknown-target': entry({
    code: 'unknown_target',
    en: () => 'The target is project-memory, project-daily or user-memory.',
    zh: () => '目标只能是 project-memory、project-daily 或 user-memory。',
  }),
  'memory.not-editable': entry({
    code: 'bad_target',
    en: () => 'The target is project-memory or user-memory.',
    zh: () => '目标只能是 project-memory 或 user-memory。',
  }),
  'memory.file-read-only': entry({
    code: 'bad_target',
    en: () => 'That file is read-only.',
    zh: () => '该文件是只读的。',
  }),
  'memory.bad-date': entry<{ date: string }>({
    code: 'bad_date',
    en: ({ date }) => `"${date}" is not a date. Write it as YYYY-MM-DD.`,
    zh: ({ date }) => `“${date}”不是日期。请写成 YYYY-MM-DD。`,
  }),
  'memory.no-profile': entry({
    code: 'not_found',
    en: () => 'There is no profile, or several and no uid in the settings.',
    zh: () => '没有用户档案，或有多个而设置中未指定 uid。',
  }),
  'memory.no-file': entry<{ path: string }>({
    code: 'not_found',
    remedy: 'append-memory',
    en: ({ path }) => `${path} does not exist.`,
    zh: ({ path }) => `${path} 不存在。`,
  }),
  'memory.no-folder': entry<{ path: string }>({
    code: 'no_store',
    en: ({ path }) => `${path} does not exist.`,
    zh: ({ path }) => `${path} 不存在。`,
  }),
  'memory.note-is-link': entry<{ path: string }>({
    code: 'unreadable',
    en: ({ path }) => `${path} is a symbolic link, which moving could break.`,
    zh: ({ path }) => `${path} 是符号链接，移动后可能失效。`,
  }),
  /** Follows a file's name. */
  'memory.holds-nul': entry({
    en: () => 'holds NUL bytes, as UTF-16 does. Save it as UTF-8',
    zh: () => '含有 NUL 字节，可能是 UTF-16。请以 UTF-8 编码保存',
  }),
  /** This and the next three only give another failure the original plugin's code. */
  'memory.unreadable': entry<{ reason: string }>({
    code: 'unreadable',
    en: ({ reason }) => reason,
    zh: ({ reason }) => reason,
  }),
  'memory.too-large': entry<{ reason: string }>({
    code: 'too_large',
    en: ({ reason }) => reason,
    zh: ({ reason }) => reason,
  }),
  'memory.lock-timeout': entry<{ reason: string }>({
    code: 'lock_timeout',
    en: ({ reason }) => reason,
    zh: ({ reason }) => reason,
  }),
  'memory.write-failed': entry<{ reason: string }>({
    code: 'write_failed',
    en: ({ reason }) => reason,
    zh: ({ reason }) => reason,
  }),
  'memory.would-be-too-large': entry<{ megabytes: number }>({
    code: 'too_large',
    en: ({ megabytes }) => `The file would be over the limit of ${megabytes} MB. Distil it first.`,
    zh: ({ megabytes }) => `文件将超过 ${megabytes} MB 的上限。请先精简。`,
  }),
  'memory.too-different': entry({
    code: 'too_large',
    en: () => 'The two versions differ too much to compare.',
    zh: () => '两个版本差异太大，无法比较。',
  }),
  'memory.no-section': entry<{ name: string; known: string }>({
    code: 'no_section',
    en: ({ name, known }) => `There is no section "${name}". The file has: ${known}.`,
    zh: ({ name, known }) => `没有“${name}”这一节。文件中有：${known}。`,
  }),
  'memory.ambiguous-section': entry<{ name: string; at: string }>({
    code: 'ambiguous_section',
    remedy: 'choose-line',
    en: ({ name, at }) => `"${name}" is the heading at line ${at}.`,
    zh: ({ name, at }) => `标题“${name}”位于这些行：${at}。`,
  }),
  'memory.no-match': entry<{ section: string }>({
    code: 'no_match',
    en: ({ section }) => `No line of "${section}" holds that text. Read the file again.`,
    zh: ({ section }) => `“${section}”中没有哪一行含有这段文字。请重新读取文件。`,
  }),
  'memory.ambiguous-entry': entry<{ at: string }>({
    code: 'ambiguous',
    remedy: 'choose-line',
    en: ({ at }) => `That text is in the entries at line ${at}.`,
    zh: ({ at }) => `这段文字出现在这些行的条目中：${at}。`,
  }),
  'memory.not-an-entry': entry<{ at: string }>({
    code: 'not_an_entry',
    en: ({ at }) => `That text is at line ${at}, which is not in a list entry.`,
    zh: ({ at }) => `这段文字不在列表条目中，所在的行：${at}。`,
  }),
  'memory.more-lines': entry<{ lines: string; more: number }>({
    en: ({ lines, more }) => `${lines} and ${more} more`,
    zh: ({ lines, more }) => `${lines} 及另外 ${more} 行`,
  }),
  'memory.empty-text': entry({
    code: 'empty_text',
    en: () => 'The text is empty.',
    zh: () => '内容为空。',
  }),
  'memory.multiline-text': entry({
    code: 'multiline_text',
    en: () => 'An entry and its heading are one line each.',
    zh: () => '条目和它的标题都只能有一行。',
  }),
  'memory.empty-heading': entry({
    code: 'empty_heading',
    en: () => 'The section name is empty.',
    zh: () => '小节名称为空。',
  }),
  'memory.invalid-body': entry<{ line: number }>({
    code: 'invalid_body',
    en: ({ line }) => `The body may hold only list entries; see its line ${line}.`,
    zh: ({ line }) => `正文只能包含列表条目，请检查第 ${line} 行。`,
  }),
  'memory.too-deep': entry({
    code: 'invalid_structure',
    en: () => 'The file has lists or quotes nested too deeply to edit safely.',
    zh: () => '文件中的列表或引用嵌套过深，无法安全编辑。',
  }),
  'memory.would-not-be-entry': entry({
    code: 'invalid_structure',
    en: () => 'That would not become an entry. The file may have a code fence or a comment that is never closed.',
    zh: () => '这样写不会成为条目。文件中可能有未闭合的代码块或注释。',
  }),
  'memory.not-text': entry({
    code: 'invalid_structure',
    en: () => 'The text holds a character that is not text.',
    zh: () => '内容中含有非文本字符。',
  }),
  'memory.empty-query': entry({
    code: 'empty_query',
    en: () => 'The query is empty.',
    zh: () => '搜索词为空。',
  }),
  'memory.search-off': entry({
    code: 'search_disabled',
    en: () => 'Memory search is turned off in the settings.',
    zh: () => '记忆搜索已在设置中关闭。',
  }),
  'memory.revision-required': entry({
    code: 'revision_required',
    remedy: 'read-revision',
    en: () => 'Restoring needs the revision that was last read.',
    zh: () => '恢复时需要提供上次读到的版本号。',
  }),
  'memory.no-backup': entry<{ name: string }>({
    code: 'no_revision',
    remedy: 'list-backups',
    en: ({ name }) => `There is no backup ${name}.`,
    zh: ({ name }) => `没有备份 ${name}。`,
  }),
  'memory.nothing-to-prune': entry({
    code: 'nothing_to_prune',
    en: () => 'No daily note is that old.',
    zh: () => '没有那么早的每日笔记。',
  }),
  'memory.read-only': entry({
    code: 'read_only',
    en: () => 'Memory is read-only in the settings.',
    zh: () => '记忆已在设置中设为只读。',
  }),
  'memory.action-off': entry({
    code: 'write_disabled',
    en: () => 'This action is turned off in the settings.',
    zh: () => '此操作已在设置中关闭。',
  }),
  'memory.changed-since-read': entry({
    code: 'conflict',
    en: () => 'The file has changed since it was read. Read it again.',
    zh: () => '文件在读取之后已被更改。请重新读取。',
  }),
  'memory.keeps-changing': entry({
    code: 'conflict',
    en: () => 'Another program keeps changing the file.',
    zh: () => '另一个程序在不断更改该文件。',
  }),
  'memory.edits-collide': entry({
    code: 'conflict',
    en: () => 'Lines that you edited have also changed in the file.',
    zh: () => '你编辑的行在文件中也被更改了。',
  }),
  'memory.backup-failed': entry<{ reason: string }>({
    code: 'backup_failed',
    en: ({ reason }) => `No backup could be made, so nothing was changed: ${reason}`,
    zh: ({ reason }) => `无法创建备份，因此未做任何更改：${reason}`,
  }),
  'memory.over-limit': entry<{ target: string; limit: number }>({
    en: ({ target, limit }) => `${target} is over its limit of ${limit} characters. Distil it.`,
    zh: ({ target, limit }) => `${target} 超过了 ${limit} 个字符的上限。请精简。`,
  }),
  'memory.several-profiles': entry({
    en: () => 'There are several profiles. Choose one by its uid in the settings.',
    zh: () => '有多个用户档案。请在设置中用 uid 选择一个。',
  }),
});
