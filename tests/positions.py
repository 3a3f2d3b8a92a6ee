"""Random positions on small boards, for Hypothesis."""

import naive
from hypothesis import strategies as st

import colorcode as cc


@st.composite
def positions(draw, boards, max_rows=3):
    """Candidates that some code fits. Rows may lack their white pins, or repeat where the board does not."""
    rules = draw(st.sampled_from(boards))
    secret = draw(st.sampled_from(naive.codes(rules)))
    guess = st.tuples(*[st.integers(0, rules.symbols - 1)] * rules.positions)
    rows = draw(st.lists(st.tuples(guess, st.booleans()), max_size=max_rows))
    return cc.Candidates(rules, [(guess, naive.score(secret, guess, white)) for guess, white in rows])
