"""The kernel behind a served page: IPython without the parts that only someone typing code would use."""

import atexit
import logging
import os
import sys
from typing import Any

from colorcode.serving import imports

_OPTIONS = ["--HistoryManager.enabled=False", "--log-level=ERROR", "--IPKernelApp.capture_fd_output=False"]


def import_ipython() -> Any:
    """ipykernel's application class."""
    imports.skip(imports.ADDRESS_GRAMMAR, imports.DEBUGGER, imports.COMPLETER)
    from ipykernel.kernelapp import IPKernelApp

    class PageKernel(IPKernelApp):
        def init_kernel(self) -> None:
            # ipykernel 7 passes every message through a second thread, for subshells. A page has none.
            self.shell_channel_thread = None
            super().init_kernel()

    return PageKernel


def skip_teardown() -> None:
    """End the process once the exit handlers that are registered after this have run.

    Python's own teardown would write to every page of memory that a forked kernel shares, and so copy it.
    """
    atexit.register(os._exit, 0)


def run(arguments: list[str]) -> None:
    """Be a page's kernel until it is shut down."""
    room = os.environ.get("COLORCODE_ROOM")
    # A lower priority than the server's, which relays the messages of every visitor.
    if room and hasattr(os, "nice"):
        os.nice(5)

    app = import_ipython().instance()
    app.initialize([*arguments, *_OPTIONS])
    # ipykernel would close its sockets at exit, under threads that are still sending. The system closes them anyway.
    atexit.unregister(app.close)
    atexit.unregister(app.iopub_thread.stop)
    # ipykernel would wait for loky's resource tracker to end, which in turn waits for the kernel. Left alone, loky
    # ends its workers at exit.
    app.kernel._process_children = list
    # ipywidgets does this as it is imported, unless that is before there is a kernel, as in the fork server.
    if ipywidgets := sys.modules.get("ipywidgets"):
        ipywidgets.register_comm_target()

    # ipykernel sends warnings and tracebacks to the page alone. They are for the host, and in a room for nobody else.
    if room:
        sys.stderr = sys.__stderr__
    else:
        sys.stderr.echo = sys.__stderr__  # type: ignore[union-attr]
    logging.getLogger("Comm").setLevel(logging.ERROR)  # It warns of each message to a widget that has closed.
    to_the_page = app.shell._showtraceback

    def show_traceback(kind: type, error: BaseException, lines: list[str]) -> None:
        print(*lines, sep="\n", file=sys.__stderr__)
        to_the_page(*((Exception, Exception(), []) if room else (kind, error, lines)))

    app.shell._showtraceback = show_traceback

    # Jupyter answers every click with "busy" and then "idle". A page needs only the second.
    publish = app.kernel._publish_status
    if room:
        app.kernel._publish_status = lambda status, *rest, **named: (
            status == "busy" or publish(status, *rest, **named)
        )
    app.start()


if __name__ == "__main__":
    skip_teardown()
    run(sys.argv[1:])
