//! What tools put around a file of any format.

const FENCE: &str = "```";

/// Takes off a final Ctrl-Z, which some Windows tools write, and the Markdown code fence around a
/// grid that was copied from a page. Every line that stays keeps its number.
pub fn remove(text: &mut String) {
    if text.ends_with('\x1a') {
        text.pop();
    }
    let Some(fenced) = text.trim_end().strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE)) else {
        return;
    };
    let inside = fenced.trim_start_matches(char::is_alphanumeric);
    if inside.starts_with(['\n', '\r']) && inside.ends_with(['\n', '\r']) {
        let end = FENCE.len() + fenced.len();
        let start = end - inside.len();
        text.truncate(end);
        text.drain(..start);
    }
}
