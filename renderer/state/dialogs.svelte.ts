import type { Connection, Failure, Reply } from '../../main/desktop/panel-types';
import type { Option } from '../components/option';
import { drafts } from './drafts.svelte';

export interface Question {
  title: string;
  action: string;
  placeholder?: string;
  initial?: string;
  draftKey: string;
}

/** What each kind of dialog is given, and what it answers with. */
interface Kinds {
  palette: { given: object; answer: Option };
  switcher: { given: object; answer: Option };
  menu: { given: { title: string; options: Option[] }; answer: Option };
  prompt: { given: Question; answer: string };
  'new-task': { given: { root: string; name: string }; answer: 'done' };
  keys: { given: object; answer: never };
  repair: { given: { root: string }; answer: 'done' };
  prune: { given: { root: string }; answer: 'done' };
  accept: { given: { label: string; doubts: string[] }; answer: 'done' };
  'remove-worktree': { given: { path: string; ignored: string[] }; answer: 'done' };
  connect: { given: { connection: Connection }; answer: 'done' };
}
type Kind = keyof Kinds;
type Answer<K extends Kind> = Kinds[K]['answer'];

class OpenDialog<K extends Kind> {
  /** Why its last answer was refused. */
  failure = $state.raw<Failure>();
  #next = Promise.withResolvers<Answer<K> | undefined>();

  constructor(
    readonly kind: K,
    readonly given: Kinds[K]['given'],
  ) {}

  /** Undefined once it has been dismissed. An answer that nobody waits for is not kept, so a doubled one counts once. */
  nextAnswer(): Promise<Answer<K> | undefined> {
    this.#next = Promise.withResolvers();
    return this.#next.promise;
  }

  answer(value: Answer<K> | undefined): void {
    this.#next.resolve(value);
  }
}
type AnyDialog = { [K in Kind]: OpenDialog<K> }[Kind];

/** One dialog is open at a time: opening another dismisses it. */
class Dialogs {
  #current = $state.raw<AnyDialog>();

  get current(): AnyDialog | undefined {
    return this.#current;
  }

  /** Resolves to its answer, or to undefined if it is dismissed. */
  async open<K extends Kind>(kind: K, given: Kinds[K]['given']): Promise<Answer<K> | undefined> {
    const dialog = this.#show(kind, given);
    const answer = await dialog.nextAnswer();
    this.#close(dialog);
    return answer;
  }

  /** Opens a list of options, and runs the one that is chosen. */
  async choose<K extends 'palette' | 'switcher' | 'menu'>(kind: K, given: Kinds[K]['given']): Promise<void> {
    const option: Option | undefined = await this.open(kind, given);
    await option?.run();
  }

  /**
   * Asks for a text and submits it. After a refusal the dialog stays open, with the text and the reason. Resolves to
   * the submission's result, or to undefined if the owner gives up.
   */
  async ask<T>(question: Question, submit: (text: string) => Promise<Reply<T>>): Promise<T | undefined> {
    const dialog = this.#show('prompt', question);
    while (this.#current === dialog) {
      const text = await dialog.nextAnswer();
      if (text === undefined) break;
      const clearDraft = drafts.sending(question.draftKey);
      const reply = await submit(text);
      if (reply.ok) {
        clearDraft();
        this.#close(dialog);
        return reply.value;
      }
      dialog.failure = reply;
    }
    // An edit that was given up must not come back in place of the text that it started from.
    if (question.initial !== undefined) drafts.set(question.draftKey, '');
    return undefined;
  }

  dismiss(): void {
    this.#current?.answer(undefined);
    this.#current = undefined;
  }

  #show<K extends Kind>(kind: K, given: Kinds[K]['given']): OpenDialog<K> {
    this.dismiss();
    const dialog = new OpenDialog(kind, given);
    this.#current = dialog as AnyDialog;
    return dialog;
  }

  /** Another dialog may have been opened while this one was waiting, and that one stays. */
  #close<K extends Kind>(dialog: OpenDialog<K>): void {
    if (this.#current === dialog) this.#current = undefined;
  }
}

export const dialogs = new Dialogs();
