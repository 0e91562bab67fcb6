// JavaScript and Python in CodeMirror.

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Language } from "../solutions/solution.ts";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "token-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  { tag: [tags.string, tags.regexp], class: "token-text" },
  { tag: tags.comment, class: "token-comment" },
]);

export function support(language: Language): Extension {
  const own = language === "python" ? [pythonLanguage, indentUnit.of("    ")] : javascriptLanguage;
  return [own, syntaxHighlighting(colours)];
}

/** Underlines a line and brings it into view, or with no line takes the underline away. */
export function markMistake(view: EditorView, line?: number, message = ""): void {
  const { doc } = view.state;
  if (!line) {
    view.dispatch(setDiagnostics(view.state, []));
    return;
  }
  // An error at the end of the text may be on a line that has nothing to underline.
  const end = doc.sliceString(0, doc.line(Math.min(line, doc.lines)).to).trimEnd().length;
  const { from, to, text } = doc.lineAt(end);
  const mistake = { from: from + text.search(/\S|$/), to, severity: "error", message } as const;
  view.dispatch(setDiagnostics(view.state, [mistake]), { effects: EditorView.scrollIntoView(from) });
}
