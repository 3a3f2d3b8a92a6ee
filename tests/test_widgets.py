"""The widgets' Python side. tests/browser/ plays them for real."""

import threading

import pytest

import colorcode as cc
from colorcode.progress import poll
from colorcode.widgets import Board, Coach, Debrief, GameMenu, Reasons, Solver
from colorcode.widgets.jobs import Job
from colorcode.widgets.parts import Html
from colorcode.widgets.rules_picker import RulesPicker


def text_of(widget):
    if widget.layout.display == "none":
        return ""
    return (
        widget.value if isinstance(widget, Html) else "".join(map(text_of, getattr(widget, "children", ())))
    )


def from_browser(widget, buffers=(), **message):
    widget._handle_custom_msg(message, list(buffers))


def test_a_board_can_be_read_and_observed():
    board, seen = Board(cc.MEDIUM, "6432"), []
    board.observe(lambda change: seen.append(board.candidates.count), "game")
    from_browser(board, type="check", serial=board._state["serial"], guess=[0, 0, 1, 1])
    board.play("1344")
    assert seen == [256, 41]
    assert board._state["secret"] is None
    board.play("6432")
    assert board._state["secret"] == (5, 3, 2, 1)


def test_a_row_typed_for_one_game_is_not_played_in_the_next():
    board = Board(cc.MEDIUM)
    serial = board._state["serial"]
    board.new_game()
    from_browser(board, type="check", serial=serial, guess=[0, 0, 1, 1])
    assert board.game.rows == ()


def test_the_game_kept_by_a_browser_in_format_1_opens():
    board = Board(remember=True)
    saved = {"format": 1, "id": "cc1-medium-fxxn43", "guesses": [[0, 1, 2, 3]], "draft": [5, None, 2, None]}
    from_browser(board, type="restore", saved=saved, link=None)
    assert (board.game, board.draft) == (cc.Game(cc.MEDIUM, "1122").play("1234"), (5, None, 2, None))


@pytest.mark.parametrize(
    "saved", ["junk", {"id": "cc1-medium-000000"}, {"id": "cc1-medium-fxxn43", "guesses": [7]}]
)
def test_a_spoilt_kept_game_gives_a_new_one(saved):
    board = Board(cc.HARD, remember=True)
    from_browser(board, type="restore", saved=saved, link="<b>")
    assert (board.game.rules, board.game.rows) == (cc.HARD, ())


def test_the_coach_is_off_until_asked_and_then_warns():
    board = Board(cc.Game(cc.MEDIUM, "6432").play("1122"))
    coach = Coach(board)
    assert text_of(coach) == ""
    coach.switch.value = True
    board.fill("1111")
    coach.hint()
    coach.wait()
    assert ">256<" in text_of(coach)
    assert "Max information" in text_of(coach)
    assert "Fewest guesses" in text_of(coach)
    board.fill("1122")
    coach.wait()
    assert "contradicts row 1" in text_of(coach)


def test_the_debrief_shows_the_solver_on_the_same_secret():
    board = Board(cc.MEDIUM, "1234")
    debrief = Debrief(board)
    assert text_of(debrief) == ""
    board.play("1111")
    board.play("1234")
    debrief.wait()
    assert "Max information took 1 guess. You took 2." in text_of(debrief)


@pytest.mark.parametrize(
    ("data", "message"), [(b"1122 1 0", "no secret"), (b"secret: 1234\n1122 0 0", "row 1"), (b"\xff\x00", "")]
)
def test_a_file_that_is_no_game_leaves_the_game_as_it_was(data, message):
    board = Board(cc.MEDIUM)
    before, menu = board.game, GameMenu(board)
    menu._open_file("<b>.txt", data)
    assert board.game is before
    assert "&lt;b&gt;.txt" in text_of(menu)
    assert message in text_of(menu)


def test_the_picker_keeps_its_last_legal_board():
    picker = RulesPicker(cc.Rules(7, 6))
    picker._repeats.value = False
    assert (picker.valid, picker.value) == (False, cc.Rules(7, 6))
    assert "need at least 7 symbols" in text_of(picker)
    picker._symbols.value = 9
    assert (picker.valid, picker.value) == (True, cc.Rules(7, 9, repeats=False))


def test_the_solver_steps_undoes_and_goes_back():
    solver = Solver(secret="ABCDEFGHIJ")
    reasons = Reasons(solver)
    for _ in range(5):
        solver.step()
    solver.wait()
    turns = solver.turns
    assert len(turns) == 6
    assert solver.counts[1:] == [turn.count_after for turn in turns[:-1]]
    assert "The hill climb" in text_of(reasons)
    solver.show(2)
    solver.wait()
    assert (solver.turn.number, solver.turns) == (2, turns)
    for action in (solver.undo, solver.step):
        action()
        solver.wait()
    assert solver.turns == turns
    solver.go_back(3)
    solver.wait()
    assert [turn.clue is None for turn in solver.turns] == [False, False, True]


def test_an_impossible_answer_is_refused_with_those_that_are_possible():
    solver = Solver()
    solver.start(cc.Rules(2, 3, white_pins=False), "count-halve", ask=True)
    solver.wait()
    solver.answer(1)
    solver.wait()
    turns = solver.turns
    with pytest.raises(cc.ColorCodeError, match=r"possible answers are: 0 black; 1 black\."):
        solver.answer(2)
    assert solver.turns == turns


@pytest.mark.parametrize("name", cc.STRATEGIES)
@pytest.mark.parametrize("rules", [cc.MEDIUM, cc.Rules(5, 6, white_pins=False)], ids=str)
def test_the_solver_explains_every_turn_of_every_strategy(name, rules, monkeypatch):
    monkeypatch.setattr("colorcode.widgets.solver._RUN_SECONDS", 0)
    solver = Solver(rules, name, (5, 3, 2, 1, 1)[: rules.positions])
    reasons = Reasons(solver)
    solver.run()
    solver.wait()
    assert f"Solved in {len(solver.turns)} guess" in text_of(solver)
    assert "could win" in text_of(reasons)


def test_a_cancelled_job_stops_and_delivers_nothing():
    job, started, results = Job(), threading.Event(), []

    def endless():
        started.set()
        while True:
            poll()

    job.run(endless, results.append)
    started.wait()
    from_browser(job, type="cancel")
    job.wait()
    assert (results, job.busy, job.error) == ([], False, "")


def test_a_job_shows_a_refusal_and_raises_a_fault():
    job = Job()
    job.run(lambda: cc.Rules(64, 2), print)
    job.wait()
    assert "limit of 63" in job.error
    job.run(lambda: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        job.wait()


def test_the_solver_refuses_an_illegal_guess_from_a_strategy():
    solver = Solver(cc.EASY, lambda left, rng: "1122")
    solver.wait()
    assert solver.turns == ()
    assert "repeat" in solver._job.error


def test_a_new_game_clears_the_row_before_its_board_shows(monkeypatch):
    board, events = Board(), []
    monkeypatch.setattr(board, "send", lambda message: events.append(message["type"]))
    board.observe(lambda change: events.append("shown"), "_state")
    board.new_game(cc.HARD)
    assert events == ["draft", "shown"]
    assert board.draft == (None,) * 5
