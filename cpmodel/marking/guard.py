"""Guarding the teacher's machine against a careless script.

Python tells an *audit hook* before it opens or deletes a file, or starts a program, and the hook
can refuse by raising an error. That stops accidents. It does not stop malice: compiled code, for
one, can go round it. A hook cannot be removed, so this is for a process that runs one hand-in.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any, NoReturn

NEEDED_VARIABLES = ("SYSTEMROOT", "WINDIR")  # on Windows. Elsewhere, a running Python needs none
HOME_VARIABLES = ("HOME", "USERPROFILE")
TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP")

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

# Python's audit events that change a file, by how many of their first arguments are its paths.
CHANGE_ONE_PATH = {
    *("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"),
    *("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr"),
}
CHANGE_TWO_PATHS = {"os.rename", "os.link", "os.symlink", "_winapi.CopyFile2"}
PROGRAM_EVENTS = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "os.kill", "os.killpg", "_winapi.CreateProcess"),
}


def confine_to(folder: Path) -> None:
    """Hide the environment, and refuse from now on to start a program or to write outside."""
    replace_environment(folder)
    sys.dont_write_bytecode = True

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in PROGRAM_EVENTS:
            refuse_program()
        for path in changed_paths(event, arguments):
            refuse_outside(folder, path)

    sys.addaudithook(audit)
    close_known_gaps(folder)


def replace_environment(folder: Path) -> None:
    """Give the process a home and a temporary folder inside this one, and little else."""
    kept = {name: os.environ[name] for name in NEEDED_VARIABLES if name in os.environ}
    os.environ.clear()
    os.environ.update(kept)
    home = folder / "home"
    temporary = folder / "tmp"
    home.mkdir()
    temporary.mkdir()
    os.environ.update(dict.fromkeys(HOME_VARIABLES, str(home)))
    os.environ.update(dict.fromkeys(TEMPORARY_VARIABLES, str(temporary)))
    tempfile.tempdir = None  # so that it looks again


def changed_paths(event: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the paths of the files that an audit event would change."""
    if event == "open":
        path, _, flags = arguments
        return (path,) if flags & WRITING else ()
    if event in CHANGE_ONE_PATH:
        return arguments[:1]
    if event in CHANGE_TWO_PATHS:
        return arguments[:2]
    return ()


def refuse_outside(folder: Path, path: str | bytes | int) -> None:
    """Raise PermissionError unless the path, with its links followed, is inside the folder."""
    if isinstance(path, int):  # a file that is open already
        return
    name = os.fsdecode(path)
    target = os.path.realpath(name)
    if target != os.path.realpath(os.devnull) and not Path(target).is_relative_to(folder):
        raise PermissionError(f"a hand-in may not change {name}, which is outside its folder")


def refuse_program(*_: object) -> NoReturn:
    raise PermissionError("a hand-in may not start or stop a program")


def close_known_gaps(folder: Path) -> None:
    """Guard two calls that students do make, and of which Python tells no audit hook."""
    from ortools.sat.python.cp_model import CpModel

    export = CpModel.export_to_file

    def guarded_export(self: CpModel, file: str) -> bool:
        refuse_outside(folder, file)
        return export(self, file)

    for name in ("export_to_file", "ExportToFile"):
        setattr(CpModel, name, guarded_export)
    if os.name == "posix":
        import _posixsubprocess

        _posixsubprocess.fork_exec = refuse_program  # by which multiprocessing starts a new Python
