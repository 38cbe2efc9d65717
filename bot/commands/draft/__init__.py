"""/draft: whom to draft, and draft night."""
