"""Open documents, kept in step with the editor's."""
