"""Runs a student's code with a deadline and a bound on its output, and words what went wrong.

This makes accidents easy to understand. Safety comes from the sandbox, not from here.
"""

import io
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from time import monotonic
from types import FrameType, ModuleType
from typing import Any

from gramarium.courses import cs447_fst
from gramarium.exercises.code import nltk_stand_in

FILE = "your code"
SECONDS = 5.0
MOST_OUTPUT = 100_000
_FRAMES_SHOWN = 6
_MODULES: dict[str, ModuleType] = {"nltk": nltk_stand_in, "fst": cs447_fst}


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class CrashError(Exception):
    def __init__(self, error: BaseException) -> None:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILE]
        self.kind = type(error)
        self.is_runaway = isinstance(error, _Stop | MemoryError | RecursionError)
        self.line = frames[-1].lineno if frames else None
        if isinstance(error, SyntaxError) and error.filename == FILE:
            self.line = error.lineno
        last = "".join(traceback.format_exception_only(error))
        if isinstance(error, _Stop):
            last = f"Stopped: {error}"
        elif isinstance(error, MemoryError):
            last = "Stopped: your code ran out of memory. Is something growing without end?"
        elif isinstance(error, RecursionError):
            last = "Stopped: the recursion went too deep. Does it ever reach its base case?"
        places = [f"Line {f.lineno}, in {f.name}:\n    {f.line}\n" for f in frames[-_FRAMES_SHOWN:]]
        super().__init__("".join(dict.fromkeys(places)) + last.strip()[:2000])


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_OUTPUT - self.tell()
        written = super().write(text[:room])
        if len(text) > room:
            raise _Stop(f"your code printed more than {MOST_OUTPUT:,} characters.")
        return written


class Guard:
    def __init__(self, source: str, seconds: float = SECONDS) -> None:
        self.source, self.output = source, _Output()
        self.namespace: dict[str, Any] = {"__name__": "student"}
        self._seconds, self._deadline = seconds, 0.0

    def load(self) -> None:
        # Tracebacks read lines from this cache, since the code is in no file.
        linecache.cache[FILE] = (0, None, self.source.splitlines(keepends=True), FILE)
        self.run(lambda: exec(compile(self.source, FILE, "exec"), self.namespace))

    def run(self, action: Callable[[], Any]) -> Any:
        self._deadline = monotonic() + self._seconds
        modules, tracer = {name: sys.modules.get(name) for name in _MODULES}, sys.gettrace()
        sys.modules.update(_MODULES)
        try:
            with redirect_stdout(self.output), redirect_stderr(self.output):
                sys.settrace(self._watch)
                try:
                    return action()
                finally:
                    sys.settrace(tracer)
        except BaseException as error:
            if isinstance(error, MemoryError):
                # Free what the code piled up, or there is no room even for the message.
                self.namespace.clear()
                traceback.clear_frames(error.__traceback__)
            raise CrashError(error) from None
        finally:
            for name, module in modules.items():
                sys.modules.pop(name, None)
                sys.modules.update({name: module} if module else {})

    def _watch(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename != FILE:
            return None
        if monotonic() > self._deadline:
            raise _Stop(f"your code ran for {self._seconds:g} seconds. Is there an endless loop?")
        return self._watch
