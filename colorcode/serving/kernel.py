"""The kernel behind a served page: IPython without the parts that only someone typing code would use."""

import sys

if __name__ == "__main__":
    # IPython does without the debugger and the completer if importing them fails.
    sys.modules.update(dict.fromkeys(["debugpy", "jedi"]))  # type: ignore[arg-type]

    from ipykernel.kernelapp import launch_new_instance

    launch_new_instance([*sys.argv[1:], "--HistoryManager.enabled=False", "--log-level=ERROR"])
