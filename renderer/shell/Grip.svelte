<script lang="ts">
  import { call } from '../api';

  let offset: { x: number; y: number } | undefined;

  function start(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    offset = { x: innerWidth - event.clientX, y: innerHeight - event.clientY };
  }

  function drag({ clientX, clientY }: PointerEvent): void {
    if (offset) {
      void call('shell.resize', { width: Math.max(0, clientX + offset.x), height: Math.max(0, clientY + offset.y) });
    }
  }
</script>

<svg
  class="grip"
  viewBox="0 0 16 16"
  aria-hidden="true"
  onpointerdown={start}
  onpointermove={drag}
  onlostpointercapture={() => (offset = undefined)}
>
  <path d="m13 7-6 6m6-2-2 2" />
</svg>

<style>
  .grip {
    position: fixed;
    right: 0;
    bottom: 0;
    width: 16px;
    height: 16px;
    stroke: var(--edge);
    stroke-linecap: round;
    cursor: nwse-resize;
  }
</style>
