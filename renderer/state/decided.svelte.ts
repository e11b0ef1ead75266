/** The row that the owner last decided on. When it leaves its list, the focus goes to the next. */
export const decided = $state<{ key?: string }>({});
