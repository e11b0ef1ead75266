<script lang="ts">
  interface Props {
    lead?: string;
    text: string;
    note?: string;
    onclick: () => void;
  }
  const { lead, text, note, onclick }: Props = $props();
</script>

<button class="line muted" {onclick}>
  {#if lead}<b>{lead}</b>{/if}
  <span class="clip grow" title={text}>{text}</span>
  <span class="meta">{note}</span>
</button>

<style>
  button {
    flex: none;
    height: 29px;
    padding: 0 18px 0 var(--gutter);
    border-top: 1px solid var(--line);
    background: var(--sunken);
    font-size: 12px;
  }
  button:hover {
    color: var(--text);
  }
  b {
    flex: none;
    color: var(--text);
    font-weight: 500;
  }
  @media (height < 320px) {
    button {
      height: 24px;
    }
  }
</style>
