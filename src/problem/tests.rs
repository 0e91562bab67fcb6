//! Generating and shrinking, on scripts of every form.
