<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Brain from '@lucide/svelte/icons/brain';
  import FileText from '@lucide/svelte/icons/file-text';
  import History from '@lucide/svelte/icons/history';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Hit } from '../../main/desktop/panel-types';
  import { matching, type Option } from '../components/option';
  import Picker from '../components/Picker.svelte';
  import { app } from '../state/app.svelte';
  import { live } from '../state/live.svelte';
  import { nav } from '../state/nav.svelte';
  import { toast } from '../state/toast.svelte';
  import { OpenTask } from '../task/open-task.svelte';
  import { paletteCommands } from '../task/task-commands';
  import { addCommands, appCommands, repoCommands, repoOptions } from './commands';

  /** Labels are matched at each key. The files' full text waits for a pause. */
  const PAUSE_MS = 150;
  const HITS = 30;
  /** The other kinds of log entry are bookkeeping, which only repeats what the tasks say. */
  const LOGGED_WORDS = new Set<NonNullable<Hit['event']>['kind']>(['note', 'checkpoint', 'rescued', 'superseded']);

  interface Props {
    onchoose: (option: Option) => void;
  }
  const { onchoose }: Props = $props();

  let typed = $state('');
  let settled = $state('');
  const text = $derived(typed.trim());
  const t = $derived(app.text);

  $effect(() => {
    const waiting = text;
    const timer = setTimeout(() => (settled = waiting), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  const labels = live('panel.find', () => (text ? { text, prefer: nav.repo?.root } : undefined));
  const contents = live('search', () => (settled ? { text: settled, all: true, limit: HITS } : undefined));

  function hitOption({
    kind,
    root,
    repo,
    id,
    name,
    label,
    excerpt,
    state,
    outcome,
    line,
    position,
    event,
    item,
  }: Hit): Option {
    const shared = { note: name, group: t.found[kind] };
    if (kind === 'parked') {
      return { ...shared, label, detail: excerpt, icon: Bookmark, run: () => nav.open({ kind, id }) };
    }
    if (kind === 'source') {
      return { ...shared, label, detail: excerpt, icon: FileText, run: () => nav.open({ kind, root, id, item }) };
    }
    if (kind === 'memory') return { ...shared, label, icon: Brain, run: () => nav.open({ kind, root, id, line }) };
    if (position !== undefined) {
      const run = () => nav.showEntry(repo, { root, position });
      return { ...shared, label: event?.excerpt ?? excerpt, icon: History, run };
    }
    return {
      ...shared,
      label,
      detail: excerpt,
      icon: outcome ?? state,
      run: () => nav.goTo({ repo, task: { root, repo, slug: id } }),
    };
  }

  const options = $derived.by(() => {
    const commands = [
      // The header may name another repository: that of the open task.
      ...repoCommands(nav.repo).map((option) => ({ ...option, note: nav.repo?.name })),
      ...paletteCommands(OpenTask.onScreen),
      ...appCommands(),
      ...addCommands(),
    ].map((each) => ({
      ...each,
      group: t.commands,
    }));
    const tasks = labels.latest ?? [];
    const isRepeat = ({ kind, event, repo, id }: Hit) =>
      event
        ? !(event.excerpt && LOGGED_WORDS.has(event.kind))
        : kind === 'task' && tasks.some((task) => task.repo === repo && task.slug === id);
    const hits = settled === text ? (contents.value?.hits ?? []) : [];
    const unreadable = settled === text ? (contents.value?.reasons ?? []).map((reason) => app.explain(reason)) : [];
    return [
      ...(text ? matching(repoOptions(), text).slice(0, 8) : []),
      ...matching(commands, text),
      ...tasks.map((task): Option => ({
        label: task.label,
        note: task.name,
        icon: task.state,
        group: t.found.task,
        run: () => nav.goTo({ repo: task.repo, task }),
      })),
      ...hits.filter((hit) => !isRepeat(hit)).map(hitOption),
      ...unreadable.map((problem): Option => ({
        label: app.shortPath(problem),
        icon: TriangleAlert,
        group: t.memory.notSearched,
        run: () => toast.fail(problem),
      })),
    ];
  });
  const footnote = $derived(settled === text && contents.value?.hasMore ? t.moreResults(HITS) : undefined);
</script>

<Picker title={t.searchEverything} {options} {footnote} {onchoose} bind:typed />
