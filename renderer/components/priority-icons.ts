import ArrowDown from '@lucide/svelte/icons/arrow-down';
import ArrowUp from '@lucide/svelte/icons/arrow-up';
import ChevronsUp from '@lucide/svelte/icons/chevrons-up';
import Equal from '@lucide/svelte/icons/equal';

export const PRIORITY_ICONS = { urgent: ChevronsUp, high: ArrowUp, normal: Equal, low: ArrowDown };
