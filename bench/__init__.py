"""The sections of scripts/bench. Each `section_NAME.py` has a docstring and a `run(bench)`."""
