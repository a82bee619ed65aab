//! The small HTTP server that the live view and the editor share.
