// Colours and indentation for solutions. This file is fetched only when Practise is opened.

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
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
  return [own, indentOnInput(), syntaxHighlighting(colours)];
}
