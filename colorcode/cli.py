"""The `colorcode` command. Each command imports what it needs, so that the others start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from colorcode.errors import ColorCodeError
from colorcode.notation import quoted


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ColorCodeError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 for bad input, 130 after Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        parser = _parser()
        args, extra = parser.parse_known_args(argv)
        if extra and args.run is not _lab:
            parser.error(f"unrecognized arguments: {' '.join(extra)}")
        args.extra = extra
        status = args.run(args) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ColorCodeError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130


def _refuse(message: str) -> int:
    print("colorcode:", *message.split(), file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="colorcode",
        description="Play Mastermind and watch an exact solver. With no command, serve the apps.",
    )
    parser.set_defaults(run=_serve)
    parser.add_argument("--port", type=_number(0, 65535), metavar="P", help="the port to serve on")
    parser.add_argument(
        "--ip", default="127.0.0.1", metavar="A", help="the address to serve on; 0.0.0.0 serves a room"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--max-players", type=_number(1), metavar="N", help="the most pages open at once")
    commands = parser.add_subparsers(title="commands", metavar="[COMMAND]")

    def command(run: Callable[..., int | None], summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(run.__name__.strip("_"), help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    lab = command(_lab, "copy the notebooks to a folder of yours and open JupyterLab")
    lab.add_argument("directory", nargs="?", type=Path, metavar="DIR", help="files there are never replaced")
    lab.epilog = "Other options go to JupyterLab; write them as --port=8890."
    return parser


def _number(least: int, most: int | None = None) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isdecimal() and len(text) < 40 and least <= int(text) <= (most or int(text)):
            return int(text)
        span = f"from {least} to {most}" if most else f"of at least {least}"
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number {span}")

    return parse


def _serve(args: argparse.Namespace) -> None:
    from colorcode.serving import serve

    serve(args.ip, args.port, not args.no_browser, args.max_players)


def _lab(args: argparse.Namespace) -> None:
    from colorcode.serving import lab

    lab(args.directory, args.extra)
