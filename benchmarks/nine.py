"""Black and white 9 x 9 by Max information, beside the solver of the mastermind-ai package, on the same secrets.

Run `python benchmarks/nine.py JAR` with the `bench` extra, where JAR is that package's mastermind-solver.jar and
JAVA_HOME is a Java 21. Both play one game to warm up. The peer may use every core; Color Code uses one.
"""

import argparse
import time

import jpype
import numpy as np

import colorcode as cc

RULES = cc.Rules(9, 9, alphabet="123456789")


def peer_game(secret: str) -> int:
    session = jpype.JClass("org.mastermind.MastermindSession")(9, 9)
    while not session.isSolved():
        guess = session.suggestGuess()
        black, white = RULES.score(
            secret, str(jpype.JClass("org.mastermind.codes.ConvertCode").toCode(9, 9, guess))
        )
        session.recordGuess(guess, 10 * black + white)
    return int(session.getTurnCount())


def our_game(secret: str) -> int:
    return len(cc.play("max-information", RULES, secret, np.random.default_rng(0)).rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar")
    parser.add_argument("--games", type=int, default=50)
    args = parser.parse_args()
    jpype.startJVM(classpath=[args.jar])
    warm, *secrets = map(RULES.format, cc.Candidates(RULES).sample(args.games + 1, 0))
    guesses, seconds = [], []
    for name, game in (("Color Code", our_game), ("mastermind-ai", peer_game)):
        game(warm)
        start = time.perf_counter()
        guesses.append(np.array([game(secret) for secret in secrets]))
        seconds.append((time.perf_counter() - start) / len(secrets))
        print(f"{name:14}{guesses[-1].mean():6.2f} guesses{seconds[-1]:8.3f} s a game", flush=True)
    more = guesses[0] - guesses[1]
    margin = 1.96 * more.std(ddof=1) / len(more) ** 0.5
    print(
        f"{seconds[1] / seconds[0]:.0f} times as fast, with {more.mean():+.2f} ± {margin:.2f} guesses a game"
    )


if __name__ == "__main__":
    main()
