<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { app } from '../state/app.svelte';
  import { isComposing } from '../state/keys.svelte';
  import { isDeliberate } from '../state/steady';
  import Dialog from './Dialog.svelte';
  import type { Option } from './option';
  import StateIcon from './StateIcon.svelte';

  interface Props {
    title: string;
    options: Option[];
    /** Stays in view below the options. */
    footnote?: string;
    typed: string;
    onchoose: (option: Option) => void;
  }
  let { title, options, footnote, typed = $bindable(), onchoose }: Props = $props();

  let wanted = $state(0);
  const active = $derived(Math.min(wanted, options.length - 1));

  function choose(option: Option | undefined): void {
    if (option) onchoose(option);
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (isComposing(event) || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!step) {
      if (isDeliberate(event)) choose(options[active]);
      return;
    }
    wanted = (active + step + options.length) % Math.max(1, options.length);
    document.getElementById(`option-${wanted}`)?.scrollIntoView({ block: 'nearest' });
  }
</script>

<Dialog {title} isBare>
  <div class="field line muted">
    <Search size={15} />
    <input
      class="grow"
      role="combobox"
      aria-label={title}
      aria-expanded={options.length > 0}
      aria-controls="options"
      aria-activedescendant={active < 0 ? undefined : `option-${active}`}
      placeholder={title}
      bind:value={typed}
      oninput={() => (wanted = 0)}
      {onkeydown}
    />
  </div>
  <div id="options" class="options" role="listbox" aria-label={title} hidden={options.length === 0}>
    {#each options as option, index (index)}
      {#if option.group && option.group !== options[index - 1]?.group}<div class="meta group" aria-hidden="true">
          {option.group}
        </div>{/if}
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <div
        id="option-{index}"
        class="option line"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        onpointermove={() => (wanted = index)}
        onclick={() => choose(option)}
      >
        <span class="icon line muted">
          {#if typeof option.icon === 'string'}<StateIcon mark={option.icon} />{:else if option.icon}<option.icon
              size={14}
            />{/if}
        </span>
        <span class="clip">{option.label}</span>
        <span class="meta clip grow">{option.detail}</span>
        {#if option.note}<span class="note meta clip">{option.note}</span>{/if}
        {#if option.key}<kbd>{option.key.toUpperCase().replace('MOD+', app.modifier)}</kbd>{/if}
      </div>
    {/each}
  </div>
  {#if footnote}<p class="footnote meta" role="status">{footnote}</p>
  {:else if options.length === 0}<p class="none muted" role="status">{app.text.noMatches}</p>{/if}
</Dialog>

<style>
  .field {
    flex: none;
    gap: 8px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }
  input {
    height: 38px;
    padding: 0;
    border: 0;
    outline: none;
    color: var(--text);
  }
  .options {
    padding: 4px;
    overflow-y: auto;
    scroll-padding: 28px;
  }
  .group {
    padding: 6px 8px 2px;
    font-weight: 600;
  }
  .option {
    gap: 8px;
    height: 29px;
    padding: 0 8px;
    border-radius: var(--radius);
  }
  .option[aria-selected='true'] {
    background: color-mix(in srgb, var(--accent) 11%, var(--raised));
  }
  .icon {
    flex: none;
    width: 14px;
  }
  .option .note {
    flex: none;
    max-width: 45%;
  }
  .footnote {
    padding: 4px var(--gutter);
    border-top: 1px solid var(--line);
  }
  .none {
    padding: 18px;
    text-align: center;
  }
</style>
