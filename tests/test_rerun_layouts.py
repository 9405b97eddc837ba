"""The places where authors put output. Each document is right with 42, and wrong with 43."""

import pytest
from conftest import slow
from rerun_tools import checked, line_with, places

LAYOUTS = {
    "beside.py": "print(6 * 7)  # N\nprint('끝')  # 이제 끝이다\nx = 1  # 하나\n",
    "with-a-remark.py": "print(6 * 7.0, 'm')  # N.0 m, 곧 길이\nx = 1\n",
    "rounded.py": "print(0.42017)  # => 0.N\n",
    "in-a-function.py": "def show(x):\n    print([x, 1])  # [N, 1]\n\nshow(6 * 7)\n",
    "a-value.py": "x = (6 * 7, 2)\nx  # (N, 2)\ny = 1\n",
    "a-loop.py": "for n in (41, 6 * 7):\n    print('n', n)\n# n 41\n# n N\n# On to more.\nx = 1\n",
    "several-prints.py": "print('a', 1)\nprint('b', 6 * 7)\n# a 1\n# b N\n\nprint(0)  # 0\n",
    "string.py": 'print(\'값\', 6 * 7)\n\n# 실행 결과\n"""\n값 N\n"""\n',
    "string-midway.py": "print('값', 6 * 7)\n'''\n값 N\n'''\nx = 1\n",
    "caption.md": "```python\nprint('값', 6 * 7)\n# 출력: 값 N\n```\n",
    "last-value.md": "```python\nprint('x')\n6 * 7\n```\n```\nx\nN\n```\n",
    "indented.md": "```python\n6 * 7\n```\n\n\n\n    N\n",
    "pre.md": "```python\nprint(6 * 7, '<')\n```\n\n<pre>\nN &lt;\n</pre>\n",
    "heading.md": "```python\nprint(6 * 7)\n```\n\n### Output\n\n```text\nN\n```\n",
    "admonition.md": '!!! tip\n    ```py title="skip.py"\n    print(6 * 7)\n    ```\n\n    ```\n    N\n    ```\n',
    "myst.md": "````{note}\n```{code-cell} ipython3\n:tags: [hide]\n%matplotlib inline\nprint(6 * 7)\n```\n```text\nN\n```\n````\n",
    "quarto.qmd": "```{python}\n#| label: one\nprint(6 * 7)\n```\n\n```\nN\n```\n",
    "jekyll.md": "{% highlight python %}\nprint(6 * 7)  # N\n{% endhighlight %}\n",
    "session.md": "```\n>>> for n in (6,):\n...     n * 7\n...\nN\n\n>>> _ + 8\n50\n```\n",
    "session.rst": "Like so::\n\n    >>> 6 * 7\n    N\n\nThe end.\n",
    "session.txt": "Try it:\n>>> {}['k']\nTraceback (most recent call last):\n  ...\nKeyError: 'k'\n>>> 6 * 7\nN\n",
    "traceback.md": '```python\nprint(6 * 7)\n1 / 0\n```\n```text\nN\nTraceback (most recent call last):\n  File "a.py", line 9\nZeroDivisionError: division by zero\n```\n',
}


@slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read_in_full(saved, name):
    right = checked(saved(LAYOUTS[name].replace("N", "42"), name))
    assert (right.status, right.findings, right.not_checked) == ("fine", [], [])
    path = saved(LAYOUTS[name].replace("N", "43"), name)
    assert places(checked(path)) == [(line_with(path, "43"), "different")]


def test_true_for_false_fails_even_in_a_comment(saved):
    assert places(checked(saved("print(1 > 2)  # True\nx = 1\n", "a.py"))) == [(1, "different")]


def test_a_remark_with_a_figure_is_listed_and_not_taken_for_output(saved):
    file = checked(
        saved(
            "print(7)  # 7\nprint('abc'[0:2])  # 2 letters\nprint(9)  # 0 is first\nx = 1\n", "a.py"
        )
    )
    assert (file.status, file.not_checked) == ("fine", [(2, "comment"), (3, "comment")])


@pytest.mark.parametrize(
    "marked",
    [
        "<!-- skip: next -->\n```python\nsketch(\n```\n",
        "```python ignore\nsketch(\n```\n",
        "```{python}\n#| eval: false\nsketch(\n```\n",
        "```{code-cell}\n:tags: [skip-execution]\nsketch(\n```\n",
        "```pycon\n>>> sketch()  # doctest: +SKIP\n1\n```\n",
    ],
)
def test_marked_code_is_counted_and_not_run(saved, marked):
    file = checked(saved(f"{marked}\n```python\nprint(1)  # 1\n```\n", "a.md"))
    assert (file.status, [entry.reason for entry in file.not_checked]) == ("fine", ["marked"])


@pytest.mark.parametrize(
    ("code", "stored"),
    [
        (
            "import sys\nprint('Python', sys.version.split()[0], 'gives', 6 * 7)",
            "Python 2.7.18 gives {}",
        ),
        ("import time\nprint(6 * 7, f'in {time.process_time():.2f} s')", "{} in 512.25 s"),
        ("import time\nprint(6 * 7, 'elapsed:', time.process_time())", "{} elapsed: 512.25"),
        ("print(6 * 7, object())", "{} <object object at 0x1A>"),
        ("print(f'tensor({6 * 7}, grad_fn=<MulBackward0>)')", "tensor({}, grad_fn=<MulBackward>)"),
        (
            "import numpy as np\nprint(repr(np.full(2000, 6 * 7)))",
            "array([{}, 42, 42, ..., 42, 42, 42], shape=(1,))",
        ),
    ],
)
def test_a_fact_of_the_machine_is_a_note_and_the_result_beside_it_is_checked(saved, code, stored):
    right = checked(saved(f"{code}\n# {stored.format(42)}\n", "a.py"), strict=True)
    assert (right.status, [spot.standing for spot in right.findings]) == ("fine", ["machine"])
    assert checked(saved(f"{code}\n# {stored.format(43)}\n", "a.py")).status == "different"


def test_what_only_looks_like_such_a_fact_is_a_result(saved):
    for code, stored in [("print(6 * 7, 's')", "43 s"), ("print('1.2.' + str(3))", "1.2.4")]:
        assert checked(saved(f"{code}\n# {stored}\n", "a.py")).status == "different"
