import doctest
import re
from pathlib import Path

import orienteer
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert (results.failed, results.attempted > 0) == (0, True)


def test_docstrings():
    assert doctest.testmod(orienteer).failed == doctest.testmod(orienteer._constraints).failed == 0
    assert all(getattr(orienteer, name).__doc__ for name in orienteer.__all__)
