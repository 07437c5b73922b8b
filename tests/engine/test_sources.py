"""A digest of code follows what the code does, and nothing else."""

import hashlib
import shutil
import subprocess
import sys

import cloudpickle
import pytest

from alr import sources, syntax
from alr.config.plans import load_request
from alr.config.sources import Sources
from alr.engine.tasks import missing_tasks
from alr.files import PACKAGE
from alr.syntax import canonical

pytestmark = pytest.mark.heavy

SAMPLE = rb'''
"""Doc."""
import a.b as c
class K(c.B, key=1):
    async def f(self, x, /, y: int = 2, *z, u, v=None, **w) -> "K":
        global g
        match x:
            case [1, *_] | {"a": None} | K(b=True):
                return f"{x=} {y!r:>{u}.{v}f} {{}}" "\U0001FAE8" f"{x:}"
        try:
            yield {**w, 1: [i async for i in z if i][::2]}
        except* (A, B) as error:
            raise C(b"\0", 1e3, 2j, ...) from error
'''


def test_every_python_gives_the_same_form():
    """Python 3.11, 3.12 and 3.13 each gave this digest."""
    assert hashlib.sha256(canonical(SAMPLE)).hexdigest()[:16] == "2731b5df499b49b0"


def test_whatever_can_change_a_result_counts():
    programs = [
        *("x = 1", "x = 1.0", "x = True", "x = '1'", "x = b'1'", "y = 1", "x = None", "x = 0"),
        *("x = '# a'", "x = '# b'", "x = '''a\n\nb'''", "x = '''a\nb'''", "x = ''", "x = ' '"),
        *("if a:\n b\n c", "if a:\n b\nc", "if a:\n b\nelse:\n c", "if a:\n pass\nelse:\n b\n c"),
        *("a[b:]", "a[:b]", "a[::b]", "a - b", "b - a", "(a - b) - c", "a - (b - c)"),
        *("f(a, g(b))", "f(g(a), b)", "f(g(a, b))", "{**a, b: c}", "{b: a, **c}"),
        *("def f(*, a=1, b): 0", "def f(*, a, b=1): 0", "from . import a", "from .. import a"),
        *("f'{a}'", "f'{a!r}'", "f'{a:1}'", "f'{a} '", "f'{g()}'", "lambda: 'a'", "lambda: 'b'"),
        *("not python (", "not python ["),
    ]
    assert len({canonical(program.encode()) for program in programs}) == len(programs)


def test_code_is_parsed_only_once_on_a_machine(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "cache_folder", lambda: tmp_path)
    (file := tmp_path / "a.py").write_text("x = 1")
    first = sources.digest_of_code([file])
    monkeypatch.setattr(syntax, "canonical", None)
    assert sources.digest_of_code([file]) == first


WORKER = """
import pickle, sys
from alr.engine import tasks
assert "checkout" in tasks.__file__
print(*(failure.error for failure in tasks.compute(pickle.load(sys.stdin.buffer)).failures))
"""


@pytest.mark.parametrize(("addition", "accepted"), [(b"\n# A remark.\n", True), (b"\nA=1", False)])
def test_a_worker_with_a_windows_checkout(tmp_path, addition, accepted):
    copy = tmp_path / "checkout" / "alr"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for path in copy.rglob("*.py"):
        ending = addition if accepted or path.name == "trial.py" else b""
        path.write_bytes(b"\r\n".join((path.read_bytes() + ending).splitlines()))
    request = load_request(
        ["dataset=yacht", "sampler=rs", "regressor=ridge", "report=false"], Sources.find(None)
    )
    reply = subprocess.check_output(
        [sys.executable, "-c", WORKER],
        input=cloudpickle.dumps(missing_tasks(request.plans, {})[0]),
        cwd=copy.parent,
    )
    assert not reply.strip() if accepted else b"is not the one that the run started" in reply
