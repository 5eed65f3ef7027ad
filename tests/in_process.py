"""The command, run inside the test's own process, which saves starting Python and OR-Tools."""

import io
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

from support import ROOT

from cpmodel.cli import main


def run_here(*arguments, cwd=ROOT):
    """As `support.run`, for a command that reads no standard input and gets no signal."""
    words = list(map(str, arguments))
    out = io.StringIO()
    err = io.StringIO()
    with chdir(cwd), redirect_stdout(out), redirect_stderr(err):
        code = main(words)
    return CompletedProcess(words, code, out.getvalue(), err.getvalue())
