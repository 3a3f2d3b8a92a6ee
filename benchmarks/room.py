"""A classroom on loopback: everyone arrives at once, plays a game of their own, and leaves.

Run `python benchmarks/room.py`, on Linux. Each player sends the messages that the Play page sends, at a brisk
human pace, without a browser: thirty of those would take the processor that is being measured. So the time from
Check to pins leaves out the drawing, which benchmarks/pages.py includes.
"""

import argparse
import random
import re
import subprocess
import sys
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import colorcode as cc
from colorcode.warmup import warm_up

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from visitor import Visitor, eventually

ROWS = 6


class Player(Visitor):
    def __init__(self, site: str, seed: int) -> None:
        super().__init__(site, "play.ipynb")
        self.connect()
        self.rng = random.Random(seed)
        self.game = cc.Game(cc.MEDIUM, self.rng.choices(range(6), k=4))
        control = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", control, metadata={"version": "1.0.0"})
        self.send("comm_msg", {"comm_id": control["comm_id"], "data": {"method": "request_states"}})
        self.widgets = self.until(lambda data: "states" in data)["states"]
        self.board = self.widget(lambda state: "_remember" in state)
        self.tell(self.board, type="restore", saved=None, link=self.game.id)
        self.serial = self.board_state()["serial"]

    def widget(self, wanted: Callable[[dict[str, Any]], bool]) -> str:
        return next(name for name, model in self.widgets.items() if wanted(model["state"]))

    def tell(self, widget: str, **content: Any) -> None:
        self.send("comm_msg", {"comm_id": widget, "data": {"method": "custom", "content": content}})

    def until(self, wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while not wanted(data := self.receive("comm_msg")["data"]):
            pass
        return data

    def board_state(self) -> dict[str, Any]:
        return self.until(lambda data: "_state" in data.get("state", {}))["state"]["_state"]

    def call_the_coach(self) -> None:
        switch = self.widget(lambda state: state.get("description", "").startswith("Coach"))
        self.send("comm_msg", {"comm_id": switch, "data": {"method": "update", "state": {"value": True}}})
        self.until(lambda data: bool(data.get("state", {}).get("_json")))
        self.until(lambda data: data.get("state", {}).get("busy") is False)
        self.tell(self.widget(lambda state: "_json" in state), type="library")

    def play(self) -> list[float]:
        """The seconds from each Check to its pins. Pins that are not this player's own are an error."""
        delays = []
        while not self.game.over:
            guess = self.rng.choices(range(6), k=4) if len(self.game.rows) < ROWS - 1 else self.game.secret
            for filled in range(1, 5):
                time.sleep(self.rng.uniform(0.3, 1.2))
                draft = [*guess[:filled], *[None] * (4 - filled)]
                self.tell(self.board, type="draft", serial=self.serial, draft=draft)
            time.sleep(self.rng.uniform(0.3, 1.2))
            start = time.perf_counter()
            self.tell(self.board, type="check", serial=self.serial, guess=guess)
            state = self.board_state()
            delays.append(time.perf_counter() - start)
            self.game = self.game.play(guess)
            shown = [
                (tuple(row["guess"]), re.search('title="(.*?)"', row["clue"])[1]) for row in state["rows"]
            ]
            assert shown == [(guess, str(clue)) for guess, clue in self.game.rows], "a crossed game"
        assert state["outcome"] == "won"
        return delays


def megabytes(process: psutil.Process) -> np.ndarray:
    memory = process.memory_full_info()
    return np.array([memory.rss, memory.pss, memory.uss]) / 1e6


def in_all(server: psutil.Process) -> str:
    processes = [server, *server.children(recursive=True)]
    return f"{sum(map(megabytes, processes))[1]:.0f} MB PSS in {len(processes)} processes"


def lesson(site: str, server: psutil.Process, count: int, coach: bool) -> None:
    print(f"\n{count} players {'with' if coach else 'without'} the coach. Before: {in_all(server)}")
    with ThreadPoolExecutor(count) as pool:
        start = time.perf_counter()
        players = list(pool.map(lambda seed: Player(site, seed), range(count)))
        print(f"all seated after {time.perf_counter() - start:.1f} s")
        if coach:
            start = time.perf_counter()
            list(pool.map(Player.call_the_coach, players))
            print(f"every coach ready after {time.perf_counter() - start:.1f} s more")
        delays = 1000 * np.concatenate(list(pool.map(Player.play, players)))
    print(f"{count} games won, none failed or crossed")
    median, p95, most = np.percentile(delays, [50, 95, 100])
    print(
        f"Check to pins, {len(delays)} rows: median {median:.0f} ms, 95% {p95:.0f} ms, slowest {most:.0f} ms"
    )

    theirs = [k for k in server.children() if any(p.kernel in " ".join(k.cmdline()) for p in players)]
    rss, pss, uss = np.max([megabytes(kernel) for kernel in theirs], axis=0)
    print(
        f"largest of {len(theirs)} kernels: {rss:.0f} MB RSS, {pss:.0f} PSS, {uss:.0f} USS. Room: {in_all(server)}"
    )
    for player in players:
        player.leave()
    ended = eventually(lambda: not any(kernel.is_running() for kernel in theirs))
    time.sleep(2)  # for the server to tidy up
    print(
        f"after they leave: {'every kernel ended' if ended else 'KERNELS LEFT'}, {in_all(server)}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    players = parser.parse_args().players
    warm_up()
    command = [
        sys.executable,
        "-m",
        "colorcode",
        "--no-browser",
        "--port",
        "0",
        "--max-players",
        str(players),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            site, server = re.search(r"http://\S+", process.stdout.readline())[0], psutil.Process(process.pid)
            time.sleep(5)  # for the server's own warm-up to end
            for coach in (False, True):
                lesson(site, server, players, coach)
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
