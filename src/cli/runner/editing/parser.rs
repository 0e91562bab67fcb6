//! Parses a program with tree-sitter.

use tree_sitter::{Parser, TreeCursor};

use crate::judge::lines::Node;
use crate::judge::program::Syntax;

/// `None` for a language with no grammar here, and for a source that is too long.
pub fn parse(source: &str, syntax: Syntax) -> Option<Node> {
    let grammar = match syntax {
        _ if source.len() > Node::LONGEST_SOURCE => return None,
        Syntax::C => tree_sitter_c::LANGUAGE,
        Syntax::Cpp => tree_sitter_cpp::LANGUAGE,
        Syntax::Java => tree_sitter_java::LANGUAGE,
        Syntax::JavaScript => tree_sitter_javascript::LANGUAGE,
        Syntax::Python => tree_sitter_python::LANGUAGE,
        Syntax::Rust | Syntax::TypeScript | Syntax::Other => return None,
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    Some(copy(&mut parser.parse(source, None)?.walk(), 0))
}

fn copy(cursor: &mut TreeCursor<'_>, depth: usize) -> Node {
    let (node, field, mut children) =
        (cursor.node(), cursor.field_name().unwrap_or_default().to_owned(), Vec::new());
    if depth < Node::MOST_DEPTH && cursor.goto_first_child() {
        children.push(copy(cursor, depth + 1));
        while cursor.goto_next_sibling() {
            children.push(copy(cursor, depth + 1));
        }
        cursor.goto_parent();
    }
    let (is_named, is_broken) = (node.is_named(), node.has_error());
    Node { kind: node.kind().to_owned(), field, range: node.byte_range(), is_named, is_broken, children }
}
