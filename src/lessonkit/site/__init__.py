"""All that knows MkDocs or its theme. Another site generator replaces this folder."""
