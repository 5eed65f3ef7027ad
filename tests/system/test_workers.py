"""A worker calls functions, can always be stopped, and never outlives its parent."""

import os
import subprocess
import sys
import time

import pytest
from support import ROOT, eventually, posix_only, running

from cpmodel.system.parallel import parallel_map
from cpmodel.system.workers import Crash, Worker

# Its worker notes its own id, and then starts a sum in C, during which no Python thread can run.
PARENT_OF_A_BUSY_WORKER = """
import itertools, os, sys
from cpmodel.system.workers import Worker

def add_for_ever(path):
    with open(path, "w") as file:
        file.write(str(os.getpid()))
    sum(itertools.repeat(0))

Worker().call(add_for_ever, sys.argv[1])
"""


def test_one_worker_process_serves_until_a_call_ends_it():
    with Worker() as worker:
        assert not worker.is_running
        first = worker.call(os.getpid)
        assert worker.is_running
        with pytest.raises(Crash, match="ValueError"):
            worker.call(int, "x")
        assert worker.call(os.getpid) == first
        with pytest.raises(TimeoutError):
            worker.call(time.sleep, 600, seconds=0.05)
        assert not worker.is_running
        assert worker.call(os.getpid) != first


def test_a_worker_that_exits_gives_its_exit_code():
    with Worker() as worker, pytest.raises(Crash, match="exit code 7"):
        worker.call(os._exit, 7)


@posix_only
def test_a_worker_inside_a_long_c_call_ends_with_a_parent_that_is_killed(tmp_path):
    pid_file = tmp_path / "pid"
    command = [sys.executable, "-c", PARENT_OF_A_BUSY_WORKER, pid_file]
    with subprocess.Popen(command, cwd=ROOT) as parent:
        eventually(lambda: pid_file.exists() and pid_file.read_text())
        parent.kill()
    eventually(lambda: not running(pid=int(pid_file.read_text())))


def test_outcomes_keep_their_order_and_come_before_an_error_in_reading():
    def numbers():
        yield from range(3000)
        raise OSError("the disk has gone")

    pairs = []
    with pytest.raises(OSError, match="the disk has gone"):
        for pair in parallel_map(hex, numbers(), abs, jobs=2):
            pairs.append(pair)
    assert pairs == [(number, hex(number)) for number in range(3000)]
