"""Slow imports that Jupyter does without if they fail."""

import sys

# jsonschema would spend a second or two on this grammar of web addresses, which no notebook needs.
ADDRESS_GRAMMAR = "rfc3987_syntax"
DEBUGGER, COMPLETER = "debugpy", "jedi"


def skip(*modules: str) -> None:
    """Make importing these fail in this process, unless they are imported already."""
    for name in modules:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
