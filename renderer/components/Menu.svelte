<script lang="ts">
  import { matching, type Option } from './option';
  import Picker from './Picker.svelte';

  interface Props {
    title: string;
    options: Option[];
  }
  const { title, options }: Props = $props();
  let typed = $state('');
</script>

<Picker {title} options={matching(options, typed)} bind:typed />
