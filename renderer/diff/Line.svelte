<script lang="ts">
  import type { DiffRow } from '../../main/review/types';
  import { app } from '../state/app.svelte';
  import { getDiff } from './context';
  import type { FileView } from './file-view.svelte';
  import { foldsOf } from './folds';
  import { type Colour, piecesOf, type Stretch } from './pieces';
  import type { Side } from './place';
  import { numberOn, placeOf, strangerOf } from './rows';

  const SIGNS = { added: '+', removed: '−', same: '' };

  interface Props {
    view: FileView;
    row: DiffRow;
    /** Its column, when the sides are beside each other. */
    side?: Side;
    colours: Colour[] | undefined;
    changed: Stretch[] | undefined;
  }
  const { view, row, side, colours, changed }: Props = $props();
  const diff = getDiff();
  const { cursor } = diff;

  const place = $derived(placeOf(view.path, row));
  const isChosen = $derived.by(() => {
    const range = cursor.view === view ? cursor.range : undefined;
    if (!range || (side && side !== range.side)) return false;
    const line = numberOn(range.side, row) ?? 0;
    return range.from <= line && line <= range.to;
  });

  let isUnfolded = $state(false);

  function unfoldButton(characters: number): HTMLElement {
    const textContent = app.text.diff.moreCharacters(characters);
    const onclick = () => (isUnfolded = true);
    return Object.assign(document.createElement('button'), { className: 'fold', textContent, onclick });
  }

  /** A screen holds thousands of pieces, and making each a block of the template would slow scrolling. */
  function write(node: HTMLElement): void {
    node.replaceChildren();
    const folds = isUnfolded ? [] : foldsOf(row.text, changed ?? []);
    const pieces = piecesOf(row.text, colours ?? [], changed ?? [], folds);
    for (const { text, colour, isChanged, isHidden, isFolded } of pieces) {
      if (isFolded) {
        node.append(unfoldButton(text.length));
        continue;
      }
      const className = isHidden ? 'invisible' : [colour, isChanged && 'word'].filter(Boolean).join(' ');
      node.append(className ? Object.assign(document.createElement('span'), { className, textContent: text }) : text);
    }
  }
</script>

<!-- The keys choose lines too, so that a number need not be a stop for Tab. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  class={['code', row.kind, { chosen: isChosen, dimmed: strangerOf(row), cursor: cursor.row === row }]}
  data-side={place.side}
  data-line={place.line}
  onpointerenter={() => diff.enter(view, row)}
>
  <span class="gutter" onpointerdown={(event) => diff.press(view, row, event)}>
    <span class="number">{numberOn(side ?? place.side, row)}</span><span class="sign">{SIGNS[row.kind]}</span>
  </span>
  <span class="prose text" {@attach write}></span>
</div>

<style>
  .code {
    display: flex;
    min-height: 18px;
    background: color-mix(in srgb, var(--tone, transparent) 8%, transparent);
    font: 11.5px/18px var(--mono);
    font-variant-ligatures: none;
    scroll-margin: calc(var(--stuck) * 3.5) 0 var(--stuck);
  }
  .added {
    --tone: light-dark(#1fa34a, #3fc56f);
  }
  .removed {
    --tone: light-dark(#f03e3e, #ff6363);
  }
  .dimmed {
    --tone: var(--muted);
    color: var(--muted);
  }
  .gutter {
    display: flex;
    flex: none;
    background: color-mix(in srgb, var(--tone, transparent) 7%, transparent);
    color: var(--muted);
    font-size: 10.5px;
    cursor: pointer;
  }
  .number {
    width: calc(var(--digits) * 1ch + 8px);
    text-align: end;
  }
  .sign {
    width: 15px;
    text-align: center;
  }
  .gutter:hover,
  .chosen .gutter {
    background: var(--accent);
    color: var(--on-accent);
  }
  .text {
    flex: 1;
    padding: 0 6px;
    white-space: break-spaces;
    tab-size: 4;
    /* Right-to-left letters would otherwise swap the words around them. */
    direction: ltr;
    unicode-bidi: bidi-override;
  }
  .code:not(.dimmed) :global {
    .hljs-keyword,
    .hljs-literal,
    .hljs-selector-tag,
    .hljs-name {
      color: light-dark(#7a2bd0, #c9a0ff);
    }
    .hljs-string,
    .hljs-regexp {
      color: var(--good);
    }
    .hljs-number,
    .hljs-built_in,
    .hljs-type {
      color: var(--warn);
    }
    .hljs-title,
    .hljs-attr,
    .hljs-attribute,
    .hljs-section {
      color: light-dark(#1555c0, #7fb2ff);
    }
    .hljs-comment,
    .hljs-meta {
      color: var(--muted);
    }
  }
  .code .text :global(span.word) {
    color: var(--text);
    background: color-mix(in srgb, var(--tone) 20%, transparent);
  }
  .code .text :global(.fold) {
    margin: 0 3px;
    padding: 0 6px;
    border-radius: 3px;
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--edge);
    color: var(--accent);
    font: 11px/16px var(--font);
  }
</style>
