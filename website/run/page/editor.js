// Loaded when a reader first presses Edit.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

/** Tab is left unbound, so that it moves the focus as it does anywhere else. */
export function openEditor({ parent, code, extension, run }) {
  const runKeys = ['Ctrl-Enter', 'Meta-Enter'].map((key) => ({ key, run: () => (run(), true) }));
  const view = new EditorView({
    parent,
    doc: code.trimEnd(),
    extensions: [
      keymap.of([...runKeys, ...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      indentOnInput(),
      bracketMatching(),
      javascript({ typescript: extension.startsWith('ts'), jsx: extension.endsWith('x') }),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
      // TypeDoc opens its search on "/" unless the focus is in a form's field.
      EditorView.domEventHandlers({ keydown: (event) => void event.stopPropagation() }),
    ],
  });
  view.focus();
  return {
    code: () => view.state.doc.toString(),
    replace: (text) =>
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text.trimEnd() } }),
  };
}
