<script lang="ts">
  import { matching, type Option } from './option';
  import Picker from './Picker.svelte';

  interface Props {
    title: string;
    options: Option[];
    onchoose: (option: Option) => void;
  }
  const { title, options, onchoose }: Props = $props();
  let typed = $state('');
</script>

<Picker {title} options={matching(options, typed)} {onchoose} bind:typed />
