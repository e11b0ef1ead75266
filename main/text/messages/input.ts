import { listOf } from '../format';
import { entry } from './entry';

/** The fields that the panel has a box for. The others are typed by name, and so keep it. */
const FIELDS_IN_CHINESE = new Map(
  Object.entries({
    title: '标题',
    text: '内容',
    body: '正文',
    note: '备注',
    reason: '原因',
    words: '留言',
    query: '搜索词',
  }),
);

export const inputMessages = () => ({
  'input.no-such-path': entry<{ path: string }>({
    code: 'no-ledger',
    en: ({ path }) => `${path} does not exist.`,
    zh: ({ path }) => `${path} 不存在。`,
  }),
  'input.not-a-folder': entry<{ path: string }>({
    code: 'invalid',
    en: ({ path }) => `${path} is not a folder.`,
    zh: ({ path }) => `${path} 不是文件夹。`,
  }),
  'input.not-a-project': entry<{ path: string }>({
    code: 'invalid',
    en: ({ path }) =>
      `A ledger in ${path} would serve every project below it. Give the project’s full path as the root.`,
    zh: ({ path }) => `${path} 中的台账会被其下所有项目共用。请把项目的完整路径作为 root。`,
  }),
  'input.no-ledger': entry<{ path: string }>({
    code: 'no-ledger',
    remedy: 'init',
    en: ({ path }) => `No ledger in ${path} or above it.`,
    zh: ({ path }) => `${path} 及其上级目录中没有台账。`,
  }),
  'input.repair-outdated': entry({
    code: 'changed',
    en: () => 'The ledger has changed since the repair was shown. Look at it again first.',
    zh: () => '显示修复方案之后台账又有改动，请先重新查看。',
  }),
  'input.not-listed': entry<{ path: string }>({
    code: 'not-found',
    en: ({ path }) => `${path} is not one of your repositories.`,
    zh: ({ path }) => `${path} 不在你的仓库列表中。`,
  }),
  'input.not-a-link': entry<{ link: string }>({
    code: 'invalid',
    en: ({ link }) => `${link} is not a symbolic link.`,
    zh: ({ link }) => `${link} 不是符号链接。`,
  }),
  'input.link-in-ledger': entry<{ folder: string }>({
    code: 'unsafe-path',
    en: ({ folder }) => `No link inside a ledger is followed. Make ${folder} itself the link.`,
    zh: ({ folder }) => `台账内部的链接一律不跟随。请把 ${folder} 本身做成链接。`,
  }),
  'input.dangling-link': entry<{ link: string }>({
    code: 'not-found',
    en: ({ link }) => `${link} is a symbolic link that leads nowhere.`,
    zh: ({ link }) => `符号链接 ${link} 的目标不存在。`,
  }),
  'input.not-trusted': entry<{ link: string }>({
    code: 'not-found',
    en: ({ link }) => `${link} is not a trusted link.`,
    zh: ({ link }) => `${link} 不是受信任的链接。`,
  }),
  'input.link-moved': entry<{ link: string; target: string }>({
    code: 'changed',
    en: ({ link, target }) => `${link} now leads to ${target}. Nothing was changed.`,
    zh: ({ link, target }) => `${link} 现在指向 ${target}。未做任何更改。`,
  }),
  'input.owners-proposal': entry<{ id: string }>({
    code: 'forbidden',
    en: ({ id }) => `${id} is a proposal, which only the owner can approve or promote.`,
    zh: ({ id }) => `${id} 是提议，只有负责人可以批准或转为任务。`,
  }),
  'input.no-key-needed': entry({
    code: 'wrong-state',
    en: () => 'The scan uses your Claude login, which needs no key. Choose another provider in the settings first.',
    zh: () => '扫描使用你的 Claude 登录，不需要密钥。请先在设置中选择其他服务商。',
  }),
  'input.empty-key': entry({
    code: 'invalid',
    en: () => 'The key is empty.',
    zh: () => '密钥为空。',
  }),
  'input.owner-only': entry<{ place: string }>({
    code: 'forbidden',
    en: ({ place }) => `Only the owner can do that, ${place}.`,
    zh: ({ place }) => `只有负责人可以${place}执行此操作。`,
  }),
  'input.owner-only-in-session': entry<{ place: string }>({
    code: 'forbidden',
    en: ({ place }) => `Only the owner can do that, ${place}. This call comes from an agent’s session.`,
    zh: ({ place }) => `只有负责人可以${place}执行此操作，而这次调用来自智能体的会话。`,
  }),
  'input.agents-only': entry({
    code: 'forbidden',
    en: () => 'Only an agent can do that.',
    zh: () => '只有智能体可以执行此操作。',
  }),
  'input.in-panel': entry({
    en: () => 'in the panel',
    zh: () => '在面板中',
  }),
  'input.at-terminal': entry({
    en: () => 'at a terminal',
    zh: () => '在终端中',
  }),
  'input.in-panel-or-terminal': entry({
    en: () => 'in the panel or at a terminal',
    zh: () => '在面板或终端中',
  }),

  // What is wrong with a field.
  'input.field': entry<{ field: string; fault: string }>({
    code: 'invalid',
    en: ({ field, fault }) => `${field}: ${fault}`,
    zh: ({ field, fault }) => `${FIELDS_IN_CHINESE.get(field) ?? field}：${fault}`,
  }),
  'input.several': entry<{ first: string; rest: string }>({
    code: 'invalid',
    en: ({ first, rest }) => `${first}; ${rest}`,
    zh: ({ first, rest }) => `${first}；${rest}`,
  }),
  'input.unknown-fields': entry<{ keys: readonly string[] }>({
    code: 'invalid',
    en: ({ keys }) =>
      `there is no field ${listOf(
        keys.map((key) => `"${key}"`),
        'en',
        'or',
      )}`,
    zh: ({ keys }) => `没有名为 ${listOf(keys, 'zh', 'or')} 的字段`,
  }),
  'input.required': entry({
    code: 'invalid',
    en: () => 'is required',
    zh: () => '必须填写',
  }),
  'input.blank': entry({
    code: 'invalid',
    en: () => 'must not be blank',
    zh: () => '不能为空',
  }),
  'input.too-long': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `is over the limit of ${limit} characters`,
    zh: ({ limit }) => `超过了 ${limit} 个字符的上限`,
  }),
  'input.too-many': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `is over the limit of ${limit} items`,
    zh: ({ limit }) => `超过了 ${limit} 项的上限`,
  }),
  'input.not-text-character': entry({
    code: 'invalid',
    en: () => 'holds a character that is not text',
    zh: () => '含有不是文本的字符',
  }),
  'input.at-least': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `must be at least ${limit}`,
    zh: ({ limit }) => `不能小于 ${limit}`,
  }),
  'input.at-most': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `must be at most ${limit}`,
    zh: ({ limit }) => `不能大于 ${limit}`,
  }),
  'input.one-of': entry<{ choices: readonly string[] }>({
    code: 'invalid',
    en: ({ choices }) => `must be ${listOf(choices, 'en', 'or')}`,
    zh: ({ choices }) => `必须是 ${choices.join('、')} 之一`,
  }),
  'input.needs-text': entry({
    code: 'invalid',
    en: () => 'must be text',
    zh: () => '必须是文本',
  }),
  'input.needs-number': entry({
    code: 'invalid',
    en: () => 'must be a number',
    zh: () => '必须是数字',
  }),
  'input.needs-whole-number': entry({
    code: 'invalid',
    en: () => 'must be a whole number',
    zh: () => '必须是整数',
  }),
  'input.needs-switch': entry({
    code: 'invalid',
    en: () => 'must be true or false',
    zh: () => '必须是 true 或 false',
  }),
  'input.needs-list': entry({
    code: 'invalid',
    en: () => 'must be a list',
    zh: () => '必须是列表',
  }),
  'input.needs-fields': entry({
    code: 'invalid',
    en: () => 'must be a set of named fields',
    zh: () => '必须是一组具名字段',
  }),
  'input.not-valid': entry({
    code: 'invalid',
    en: () => 'is not valid',
    zh: () => '无效',
  }),

  // The command line's own arguments.
  'cli.unknown-command': entry<{ name: string; help: string }>({
    code: 'invalid',
    en: ({ name, help }) => `Unknown command "${name}". See "${help}".`,
    zh: ({ name, help }) => `未知命令“${name}”。请参阅“${help}”。`,
  }),
  'cli.misspelt-command': entry<{ name: string; meant: string }>({
    code: 'invalid',
    en: ({ name, meant }) => `Unknown command "${name}". Did you mean "${meant}"?`,
    zh: ({ name, meant }) => `未知命令“${name}”。是否想输入“${meant}”？`,
  }),
  'cli.needs-subcommand': entry<{ name: string; commands: string }>({
    code: 'invalid',
    en: ({ name, commands }) => `"${name}" needs a second word. Its commands are: ${commands}.`,
    zh: ({ name, commands }) => `“${name}”后面还需要一个词。可用的命令有：${commands}。`,
  }),
  'cli.unknown-flag': entry<{ flag: string }>({
    code: 'invalid',
    en: ({ flag }) => `Unknown flag ${flag}.`,
    zh: ({ flag }) => `未知选项 ${flag}。`,
  }),
  'cli.misspelt-flag': entry<{ flag: string; meant: string }>({
    code: 'invalid',
    en: ({ flag, meant }) => `Unknown flag ${flag}. Did you mean ${meant}?`,
    zh: ({ flag, meant }) => `未知选项 ${flag}。是否想输入 ${meant}？`,
  }),
  'cli.unexpected-argument': entry<{ argument: string }>({
    code: 'invalid',
    en: ({ argument }) => `Unexpected argument "${argument}".`,
    zh: ({ argument }) => `多余的参数“${argument}”。`,
  }),
  'cli.not-a-switch': entry<{ flag: string }>({
    code: 'invalid',
    en: ({ flag }) => `${flag} is true or false.`,
    zh: ({ flag }) => `${flag} 只能是 true 或 false。`,
  }),
  'cli.needs-value': entry<{ flag: string }>({
    code: 'invalid',
    en: ({ flag }) => `${flag} needs a value.`,
    zh: ({ flag }) => `${flag} 需要一个值。`,
  }),
  'cli.misplaced-flag': entry<{ flag: string; action: string }>({
    code: 'invalid',
    en: ({ flag, action }) => `${flag} does not go with the action "${action}".`,
    zh: ({ flag, action }) => `${flag} 不能与操作“${action}”一起使用。`,
  }),
  'cli.input-too-long': entry<{ limit: number }>({
    code: 'invalid',
    en: ({ limit }) => `Standard input is over the limit of ${limit} characters.`,
    zh: ({ limit }) => `标准输入超过了 ${limit} 个字符的上限。`,
  }),
  'cli.input-empty': entry({
    code: 'invalid',
    en: () => '"-" reads standard input, which is empty.',
    zh: () => '“-”表示读取标准输入，但标准输入为空。',
  }),
  'cli.input-twice': entry<{ keys: readonly string[] }>({
    code: 'invalid',
    en: ({ keys }) => `Standard input can be read only once, but "-" is given for ${keys.join(' and ')}.`,
    zh: ({ keys }) => `标准输入只能读取一次，但 ${keys.join('、')} 都写成了“-”。`,
  }),
  'cli.unknown-group': entry<{ name: string; choices: readonly string[] }>({
    code: 'invalid',
    en: ({ name, choices }) => `"${name}" is not one of the tool groups: ${choices.join(', ')}.`,
    zh: ({ name, choices }) => `“${name}”不是工具组。可选：${choices.join('、')}。`,
  }),
  'cli.no-electron': entry({
    code: 'not-found',
    en: () => 'The app needs Electron, which could not be installed.',
    zh: () => '应用需要 Electron，但未能安装。',
  }),
  'cli.other-installation': entry({
    code: 'not-found',
    en: () => 'The running app belongs to another installation. Quit it from its tray menu.',
    zh: () => '正在运行的应用属于另一份安装。请从它的托盘菜单退出。',
  }),
  'cli.no-display': entry({
    code: 'not-found',
    en: () => 'There is no display to show the panel on: DISPLAY and WAYLAND_DISPLAY are not set.',
    zh: () => '没有可显示面板的屏幕：未设置 DISPLAY 和 WAYLAND_DISPLAY。',
  }),

  // A tool's arguments.
  'mcp.never-done': entry<{ key: string; choices: readonly string[]; word: string; tool: string }>({
    code: 'invalid',
    en: ({ key, choices, word, tool }) =>
      `${key}: an open task is ${choices.join(', ')}, and never "${word}". Finished work goes to "review", and ${tool} closes it once the owner has accepted it`,
    zh: ({ key, choices, word, tool }) =>
      `${key}：未关闭的任务只能是 ${choices.join('、')}，不能是“${word}”。做完的工作应转为 review，负责人验收后再由 ${tool} 关闭`,
  }),
  'mcp.not-clearable': entry<{ choices: readonly string[] }>({
    code: 'invalid',
    en: ({ choices }) => `clear: takes only ${choices.join(', ')}`,
    zh: ({ choices }) => `clear：只接受 ${choices.join('、')}`,
  }),
  'mcp.given-and-cleared': entry<{ key: string }>({
    code: 'invalid',
    en: ({ key }) => `${key}: is both given and in clear`,
    zh: ({ key }) => `${key}：既给了值，又列在 clear 中`,
  }),
  'mcp.given-twice': entry<{ key: string }>({
    code: 'invalid',
    en: ({ key }) => `${key}: is given twice, under two names and with different values`,
    zh: ({ key }) => `${key}：以两个名称给出了两个不同的值`,
  }),
  'mcp.no-parameter': entry<{ tool: string; key: string }>({
    code: 'invalid',
    en: ({ tool, key }) => `${tool} has no parameter ${key}`,
    zh: ({ tool, key }) => `${tool} 没有参数 ${key}`,
  }),
  'mcp.unclear-list': entry<{ key: string }>({
    code: 'invalid',
    en: ({ key }) => `${key}: it is unclear where each item ends. Give an array of strings`,
    zh: ({ key }) => `${key}：无法判断每一项在哪里结束。请提供字符串数组`,
  }),
});
