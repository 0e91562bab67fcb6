// What the script's editor and the solution's have in common.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

/** Tab is left to move the focus, so that the keyboard is never trapped. Ctrl+] and Ctrl+[ indent. */
export function basics(label: string, onSubmit: () => void): Extension {
  const submit = (): boolean => {
    onSubmit();
    return true;
  };
  return [
    lineNumbers(),
    history(),
    Prec.high(keymap.of([{ key: "Mod-Enter", run: submit }])),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    // The page decides where a dropped file belongs.
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") === true }),
  ];
}

/** Replaces the text in one step, which can be undone. */
export function setText(view: EditorView, text: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    scrollIntoView: view.hasFocus,
  });
  view.scrollDOM.scrollTop = 0;
}
