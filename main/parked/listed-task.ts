/** An entry in an agent host's own task list. */
export interface ListedTask {
  id?: string;
  title: string;
  status: string;
}
