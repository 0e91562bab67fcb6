// What the script's editor and the solution's have in common.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { getIndentUnit, indentOnInput } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

/** Tab indents. CodeMirror lets it move the focus after Esc, so the keyboard is never trapped. */
export function basics(label: string, onSubmit: () => void): Extension {
  const submit = (): boolean => {
    onSubmit();
    return true;
  };
  return [
    lineNumbers(),
    history(),
    indentOnInput(),
    Prec.high(keymap.of([{ key: "Mod-Enter", run: submit }])),
    keymap.of([...defaultKeymap, ...historyKeymap, { key: "Tab", run: indent, shift: indentLess }]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, "aria-description": "Press Esc and then Tab to leave." }),
    // The page decides where a dropped file belongs.
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") === true }),
  ];
}

/** Indents the selected lines, or else types spaces up to the next stop. */
function indent(view: EditorView): boolean {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty) return indentMore(view);
  const unit = getIndentUnit(state);
  const spaces = " ".repeat(unit - ((head - state.doc.lineAt(head).from) % unit));
  view.dispatch(state.replaceSelection(spaces), { scrollIntoView: true, userEvent: "input" });
  return true;
}
