// gridspin in CodeMirror. The core's `ide` module knows the language; this only shows what it says.

import { acceptCompletion, autocompletion, type CompletionSource, closeBrackets } from "@codemirror/autocomplete";
import { indentService } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, type StateEffectType, StateField } from "@codemirror/state";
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
      if (view.state.doc !== doc) return ask();
      if (found) show(found);
    }

    void ask();
    return { update: (update: ViewUpdate) => void (update.docChanged && ask()) };
  });
}

function completions(thread: Thread): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_-]*/u)) return null;
    const { from, options } = await thread.call("complete", [context.state.doc.toString(), context.pos]);
    // After a whole word, Enter is meant to end the line.
    const isWhole = options.some(({ label }) => label === context.state.sliceDoc(from, context.pos).toLowerCase());
    return isWhole && !context.explicit ? null : { from, options, filter: false };
  };
}

const indentation: Extension = indentService.of((context, place) => {
  const before = context.lineAt(place, -1);
  const opens = Number(before.text.trimEnd().endsWith("{"));
  const closes = Number(context.textAfterPos(place).trimStart().startsWith("}"));
  return Math.max(0, context.lineIndent(before.from, -1) + (opens - closes) * context.unit);
});

export function gridspin(thread: Thread): Extension {
  return [
    decorations(setColours, true),
    decorations(setStep, true),
    decorations(setHint, false),
    inspector(thread),
    autocompletion({ override: [completions(thread)], icons: false }),
    closeBrackets(),
    indentation,
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...lintKeymap]),
  ];
}
