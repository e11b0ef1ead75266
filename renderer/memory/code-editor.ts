import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { drawSelection, EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '600' },
  { tag: [tags.processingInstruction, tags.link], color: 'var(--accent)' },
  { tag: tags.monospace, color: 'var(--good)' },
]);

const look = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '12px/1.6 var(--mono)' },
  '.cm-content': { padding: '10px 8px' },
  '.cm-cursor': { borderColor: 'var(--text)' },
  '.cm-selectionBackground': { background: 'color-mix(in srgb, var(--accent) 25%, transparent) !important' },
});

interface EditorOptions {
  text: string;
  label: string;
  changed: (text: string) => void;
  save: () => void;
}

/** It lives in a shadow root, the one place where CodeMirror adds its styles in a way that the page's policy allows. */
export function mountEditor(host: HTMLElement, { text, label, changed, save }: EditorOptions): () => void {
  const root = host.attachShadow({ mode: 'open' });
  /** True tells the editor that the key was used. */
  function saveByKey(): boolean {
    save();
    return true;
  }
  const saving = ['Mod-Enter', 'Mod-s'].map((key) => ({ key, run: saveByKey }));
  const view = new EditorView({
    doc: text,
    parent: root,
    root,
    extensions: [
      keymap.of([...saving, ...defaultKeymap, ...historyKeymap]),
      history(),
      drawSelection(),
      markdownLanguage,
      syntaxHighlighting(colours),
      look,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) changed(state.doc.toString());
      }),
    ],
  });
  view.focus();
  return () => view.destroy();
}
