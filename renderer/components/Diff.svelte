<script lang="ts">
  import type { DiffLine } from '../../main/desktop/panel-types';

  const SIGNS = { added: '+', removed: '−', same: '', hunk: '' };

  interface Props {
    lines: DiffLine[];
  }
  const { lines }: Props = $props();
</script>

<div class="diff">
  {#each lines as { kind, number, text }, index (index)}
    <div class="code {kind}">
      <span class="number">{number}</span><span class="sign">{SIGNS[kind]}</span>
      <span class="prose grow">{text}</span>
    </div>
  {/each}
</div>

<style>
  .diff {
    border-top: 1px solid var(--line);
    font: 11px/17px var(--mono);
    tab-size: 2;
  }
  .code {
    display: flex;
    padding-right: 6px;
    content-visibility: auto;
    contain-intrinsic-size: auto 17px;
  }
  .prose {
    white-space: pre-wrap;
  }
  .number {
    flex: none;
    width: 32px;
    color: var(--muted);
    text-align: end;
  }
  .sign {
    flex: none;
    width: 16px;
    text-align: center;
  }
  .added {
    background: color-mix(in srgb, var(--good) 10%, var(--surface));
  }
  .removed {
    background: color-mix(in srgb, var(--blocked) 9%, var(--surface));
  }
  .hunk {
    background: var(--sunken);
    color: var(--muted);
  }
</style>
