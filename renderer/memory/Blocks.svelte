<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import type { Section, Span } from '../../main/desktop/panel-types';
  import IconButton from '../components/IconButton.svelte';
  import Markdown from '../components/Markdown.svelte';
  import { app } from '../state/app.svelte';
  import type { File } from './editing.svelte';

  const AT_A_TIME = 300;

  interface Props {
    file: File;
    /** To scroll to. */
    line: number | undefined;
    onedit: ((span: Span) => void) | undefined;
    onadd: (section: Section) => void;
  }
  const { file, line = 0, onedit, onadd }: Props = $props();
  const t = $derived(app.text.memory);
  const sought = $derived(line ? file.blocks.findIndex(({ endLine }) => endLine >= line) : -1);
  let more = $state(AT_A_TIME);
</script>

<div>
  {#each file.blocks.slice(0, sought + more) as block, index (index)}
    {const { section, kind, text } = $derived(block)}
    <div
      class={['block', kind, { sought: index === sought }]}
      {@attach (node) => (index === sought ? node.scrollIntoView({ block: 'center' }) : undefined)}
    >
      <div class="grow">
        {#if kind === 'comment'}<pre class="prose muted">{text}</pre>{:else}<Markdown {text} />{/if}
      </div>
      {#if onedit && kind !== 'rule'}
        <span class="line tools">
          {#if section}<IconButton
              icon={Plus}
              label="{t.addHere}: {section.heading}"
              onclick={() => onadd(section)}
            />{/if}
          <IconButton
            icon={Pencil}
            label="{section ? t.editSection : app.text.edit}: {section?.heading ?? text.slice(0, 40)}"
            onclick={() => onedit(section ?? block)}
          />
        </span>
      {/if}
    </div>
  {:else}
    <p class="muted">{t.nothingYet}</p>
  {/each}
  {#if file.blocks.length > sought + more}<button class="link" onclick={() => (more += AT_A_TIME)}>
      {t.showMore}
    </button>{/if}
</div>

<style>
  .block {
    position: relative;
    display: flex;
    margin: 0 -6px;
    padding: 3px 6px;
    border-radius: var(--radius);
  }
  .block:hover,
  .block:focus-within {
    background: var(--hover);
  }
  pre {
    white-space: pre-wrap;
  }
  .sought {
    background: var(--selected);
  }
  .heading:not(:first-child) {
    margin-top: 10px;
  }
  .tools {
    position: absolute;
    top: 0;
    right: 0;
    gap: 0;
    border-radius: var(--radius);
    background: var(--hover);
    opacity: 0;
  }
  .block:hover .tools,
  .block:focus-within .tools {
    opacity: 1;
  }
</style>
