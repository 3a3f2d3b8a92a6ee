"""The `colorcode` command. Each command imports what it needs, so that the others start quickly."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NoReturn

from colorcode.errors import ColorCodeError
from colorcode.limits import MAX_TEXT_BYTES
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

    solve = command(_solve, "count the codes that fit a puzzle, suggest a guess, and find a mistaken row")
    solve.add_argument(
        "file", metavar="FILE", help='rows such as "1122 1 0", as text or CSV; - is standard input'
    )
    solve.add_argument("--alphabet", metavar="CHARS", help="every symbol, such as 123456 or A-F")
    solve.add_argument("--no-repeats", action="store_true", help="no symbol occurs twice in the secret")
    solve.add_argument("--json", action="store_true", help="print one JSON object")

    compare = command(_compare, "play strategies on the same secrets and print a table")
    compare.add_argument("board", metavar="BOARD", help="easy, medium, hard or a size such as 10x12")
    compare.add_argument("--black-only", action="store_true", help="the only answer is the black pins")
    compare.add_argument("--games", type=_number(1), default=200, metavar="G", help="secrets to play (200)")
    compare.add_argument("--seed", type=_number(0), default=0, metavar="S", help="which secrets (0)")
    compare.add_argument(
        "--strategies", metavar="A,B", help="names; by default the four main ones, where they can play"
    )
    compare.add_argument("--csv", type=Path, metavar="FILE", help="also write every game to this file")
    compare.add_argument("--scheduler", metavar="ADDRESS", help="play on a Dask cluster")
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


def _solve(args: argparse.Namespace) -> None:
    from colorcode.puzzle import read_puzzle
    from colorcode.solution import solve

    with nullcontext(sys.stdin.buffer) if args.file == "-" else open(args.file, "rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    puzzle = read_puzzle(data, alphabet=args.alphabet, repeats=False if args.no_repeats else None)
    solution = solve(puzzle)
    for note in (*puzzle.notes, *solution.notes):
        print(note, file=sys.stderr)
    print(json.dumps(solution.as_json()) if args.json else solution)


def _compare(args: argparse.Namespace) -> int:
    from colorcode.comparison import compare, default_strategies
    from colorcode.comparison.cluster import connect
    from colorcode.rules import named_board

    rules = named_board(args.board, white_pins=not args.black_only)
    names = args.strategies.replace(",", " ").split() if args.strategies else default_strategies(rules)
    if args.csv and (
        args.csv.is_dir() or not os.access(args.csv if args.csv.exists() else args.csv.parent, os.W_OK)
    ):
        raise ColorCodeError(f"{args.csv} cannot be written; name a file in a folder that exists")
    with connect(args.scheduler) if args.scheduler else nullcontext() as executor:
        comparison = compare(names, rules, args.games, args.seed, executor)
    if args.csv:
        comparison.to_csv(args.csv)
    print(comparison)
    return 0 if not comparison.stopped else 130 if comparison.stopped == "cancelled" else 1
