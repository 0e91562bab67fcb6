// gridspin in CodeMirror. The core's `ide` module knows the language; this only shows what it says.

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { indentService } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { PlaybackFrame } from "../../../src/render/player/types.ts";
import type { Thread } from "../core/thread.ts";
import type { Inspection } from "../core/types.ts";

/** In milliseconds. Half a word is no mistake yet. */
const PAUSE_BEFORE_MISTAKES = 400;

const setColours = StateEffect.define<DecorationSet>();
const setHint = StateEffect.define<DecorationSet>();
const setStep = StateEffect.define<DecorationSet>();

/** Decorations that `effect` replaces. They move with edits, or else go at the next edit or move of the cursor. */
function decorations(effect: StateEffectType<DecorationSet>, lasts: boolean): Extension {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(shown, change) {
      const given = change.effects.find((other) => other.is(effect));
      if (given) return given.value;
      return lasts || !(change.docChanged || change.selection) ? shown.map(change.changes) : Decoration.none;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** Marks the line that the player is showing. */
export function markStep(view: EditorView, frame: PlaybackFrame | undefined): void {
  const { doc } = view.state;
  const mark = Decoration.line({ class: frame?.failed ? "current-step failed" : "current-step" });
  const marks = frame?.line && frame.line <= doc.lines ? [mark.range(doc.line(frame.line).from)] : [];
  view.dispatch({ effects: setStep.of(Decoration.set(marks)) });
}

function inspector(thread: Thread): Extension {
  return ViewPlugin.define((view) => {
    let isAsking = false;
    let hasFailed = false;
    let isGone = false;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function show({ highlights, mistakes, hint }: Inspection): void {
      const colours = highlights.map(([from, to, kind]) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
      const { doc, selection } = view.state;
      const line = doc.lineAt(selection.main.head);
      const isAtEnd = view.hasFocus && selection.main.head === line.to;
      const hints = hint && isAtEnd ? [Decoration.line({ attributes: { "data-hint": hint } }).range(line.from)] : [];
      view.dispatch({ effects: [setColours.of(Decoration.set(colours)), setHint.of(Decoration.set(hints))] });
      const underline = (): unknown => view.state.doc === doc && view.dispatch(setDiagnostics(view.state, mistakes));
      clearTimeout(timer);
      timer = setTimeout(underline, mistakes.length > 0 ? PAUSE_BEFORE_MISTAKES : 0);
    }

    /** Asks about the latest text only, however fast the typing. */
    async function ask(): Promise<void> {
      if (isAsking) return;
      isAsking = true;
      const { doc, selection } = view.state;
      // A text that the core cannot take goes uncoloured, and its run says why.
      const found = await thread.call("inspect", [doc.toString(), selection.main.head]).catch(() => undefined);
      isAsking = false;
      hasFailed = !found;
      if (isGone) return;
      if (view.state.doc !== doc) return ask();
      if (found) show(found);
    }

    void ask();
    return {
      update: (update: ViewUpdate) =>
        void ((update.docChanged || (hasFailed && update.transactions.length > 0)) && ask()),
      destroy() {
        isGone = true;
        clearTimeout(timer);
      },
    };
  });
}

function completions(thread: Thread): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_-]*/u)) return null;
    const found = await thread.call("complete", [context.state.doc.toString(), context.pos]).catch(() => undefined);
    if (!found) return null;
    const { from, options } = found;
    // A whole word needs no list.
    const isWhole = options.some(({ label }) => label === context.state.sliceDoc(from, context.pos).toLowerCase());
    return isWhole && !context.explicit ? null : { from, options, filter: false };
  };
}

/** Tab takes the first of the list. Enter takes only one that was picked, and otherwise ends the line. */
function completeWord(view: EditorView): boolean {
  if (!selectedCompletion(view.state) && !moveCompletionSelection(true)(view)) return false;
  return acceptCompletion(view);
}

/** As deep as the last line with text, a step more after `{`, and a step less before `}`. */
const indentation: Extension = indentService.of((context, place) => {
  const before = context.state.sliceDoc(0, place).trimEnd();
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const opens = Number(/\{\s*(#.*)?$/.test(line));
  const closes = Number(context.textAfterPos(place).trimStart().startsWith("}"));
  return Math.max(0, context.countColumn(line, line.search(/\S|$/)) + (opens - closes) * context.unit);
});

/** A block's `}` is typed lines later, where one that the editor had added would be one too many. */
const TYPING = [{ closeBrackets: { brackets: ["(", "[", '"'] }, indentOnInput: /^\s*\}$/ }];

export function gridspin(thread: Thread): Extension {
  return [
    decorations(setColours, true),
    decorations(setStep, true),
    decorations(setHint, false),
    inspector(thread),
    autocompletion({ override: [completions(thread)], icons: false, selectOnOpen: false, interactionDelay: 0 }),
    closeBrackets(),
    indentation,
    EditorState.languageData.of(() => TYPING),
    keymap.of([{ key: "Tab", run: completeWord }, ...closeBracketsKeymap, ...lintKeymap]),
  ];
}
