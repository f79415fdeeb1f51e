"""What the transducer widgets show: verbs, the workbench and rule cascades."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import find_spec

from gramarium import fst
from gramarium.bridge import workspace
from gramarium.bridge.wire import Document
from gramarium.corpora import OWN_NAME, NotFetchedError
from gramarium.errors import InputError
from gramarium.fst.att import TABLE_SUFFIXES, parse_att_files
from gramarium.fst.examples import TITLES
from gramarium.fst.limits import MAX_FILE_BYTES
from gramarium.fst.tracing import MAX_STEPS
from gramarium.text.reading import check_size

DEFAULT_EXAMPLE = "course-ing"
EMPTY_WORD = "ε"
_ROWS_SHOWN = 500
_ANALYSED_UNASKED = 400  # arcs
_RIVALS = {"english-ing": "course-ing", "course-ing": "english-ing"}


class _Loaded:
    def __init__(self, machine: fst.Machine) -> None:
        self.machine = machine

    @cached_property
    def analysis(self) -> fst.Analysis:
        return fst.analyse(self.machine)

    @cached_property
    def inverse(self) -> fst.Machine:
        return fst.invert(self.machine)


@lru_cache(maxsize=8)
def _load(name: str, code: str) -> _Loaded:
    check_size(len(code), "The machine", MAX_FILE_BYTES)
    return _Loaded(fst.parse_machine(code) if name == OWN_NAME else fst.bundled_machine(name))


def _word_list(text: str, name: str) -> list[fst.ListedWord]:
    check_size(len(text), name, MAX_FILE_BYTES)
    try:
        return fst.read_word_list(text)
    except InputError as error:
        # Without its line number, which the editor would take for one of its own.
        raise InputError(f"{name}: {error}") from None


@dataclass(frozen=True)
class WordRow:
    checked: fst.CheckedWord
    rival: list[str] | None  # what the other -ing machine gives, where it differs


@dataclass(frozen=True)
class WordTable:
    rows: list[WordRow]  # the wrong ones first, if not all are shown
    total: int
    accepted: int
    answered: int
    correct: int
    differences: int


def _table(machine: fst.Machine, words: list[fst.ListedWord], rival: str = "") -> WordTable:
    checked = fst.check_words(machine, words)
    others = fst.check_words(fst.bundled_machine(rival), words) if rival else checked
    rows = [
        WordRow(row, list(other.result.outputs) if other.result != row.result else None)
        for row, other in zip(checked.rows, others.rows, strict=True)
    ]
    if len(rows) > _ROWS_SHOWN:
        rows.sort(key=lambda row: (row.checked.correct is not False, row.rival is None))
    counts = len(rows), checked.accepted, checked.answered, checked.correct
    return WordTable(rows[:_ROWS_SHOWN], *counts, sum(row.rival is not None for row in rows))


@dataclass(frozen=True)
class VerbsSettings:
    machine: str = fst.DEFAULT_MACHINE
    verb: str = "visit"
    verbs: str = ""


@dataclass(frozen=True)
class VerbsView:
    verbs: str  # the example list, where none was given
    result: fst.Transduction
    routes: list[fst.Route]
    why_rejected: list[str]
    rival: str
    rival_outputs: list[str] | None
    diagram: fst.Diagram
    table: WordTable


def _listed_verbs(settings: VerbsSettings) -> str:
    if settings.verbs.strip():
        return settings.verbs
    sample = fst.sample_verbs()
    if "ing" in settings.machine.split("-"):
        return sample
    return "".join(f"{row.word}\n" for row in fst.read_word_list(sample))


def verbs(settings: VerbsSettings) -> VerbsView:
    machine, rival = fst.bundled_machine(settings.machine), _RIVALS.get(settings.machine, "")
    listed, verb = _listed_verbs(settings), settings.verb.strip()
    if not verb:
        raise InputError("Type a verb, such as visit.")
    trace = fst.trace(machine, verb)
    other = fst.apply(fst.bundled_machine(rival), verb) if rival else trace.result
    reasons = [] if trace.routes else [path.reason for path in trace.steps[-1].paths if path.reason]
    if strange := [letter for letter in trace.result.word if letter not in machine.input_letters]:
        shown = "a space" if strange[0].isspace() else f"“{strange[0]}”"
        reasons = [f"The machine does not read {shown}. Type one verb, on its own."]
    return VerbsView(
        "" if settings.verbs.strip() else listed,
        trace.result,
        list(trace.routes),
        reasons[:1],
        rival,
        list(other.outputs) if other.outputs != trace.result.outputs else None,
        fst.draw(machine, trace),
        _table(machine, _word_list(listed, "The list of verbs"), rival),
    )


def verbs_file(settings: VerbsSettings) -> Document:
    words = _word_list(_listed_verbs(settings), "The list of verbs")
    rows = fst.check_words(fst.bundled_machine(settings.machine), words).rows
    return Document(f"{settings.machine}.txt", "".join(f"{row.result}\n" for row in rows))


@dataclass(frozen=True)
class MachineSettings:
    machine: str = ""
    code: str = ""
    word: str = ""
    step: int | None = None
    inverse: bool = False
    lexicon: str = ""
    words: str = ""
    analyse: bool = False


@dataclass(frozen=True)
class MachineView:
    word: str
    result: fst.Transduction
    trace: fst.Trace
    diagram: fst.Diagram
    analysis: fst.Analysis | None  # None for a large machine, until it is asked for
    table: WordTable


def _machine_of(settings: MachineSettings) -> tuple[str, _Loaded]:
    name = settings.machine or (OWN_NAME if settings.code else DEFAULT_EXAMPLE)
    return name, _load(name, settings.code if name == OWN_NAME else "")


def machine(settings: MachineSettings) -> MachineView:
    name, loaded = _machine_of(settings)
    usual_words = fst.example(name).words if name in TITLES else ""
    listed = _word_list(settings.words or usual_words, "The test words")
    word = settings.word
    if word == EMPTY_WORD and EMPTY_WORD not in loaded.machine.alphabet:
        word = ""
    elif not word:
        accepted = [row for row in listed if row.expected != ()] or listed
        word = accepted[-1].word if listed else "" if name == OWN_NAME else "begin"
        word = "".join(fst.apply(loaded.machine, word).outputs[:1]) if settings.inverse else word
    running = loaded.inverse if settings.inverse else loaded.machine
    word = word if " " in running.alphabet else word.strip()
    trace = fst.trace(running, word)
    if settings.step is not None and 0 <= settings.step < trace.steps[0].position:
        trace = fst.trace(running, word, settings.step // MAX_STEPS * MAX_STEPS)
    result = trace.result
    if settings.inverse and settings.lexicon.strip():
        among = [row.word for row in _word_list(settings.lexicon, "The word list")]
        result = fst.apply_inverse(loaded.machine, word, among)
    wanted = settings.analyse or len(loaded.machine.arcs) <= _ANALYSED_UNASKED
    analysis, table = loaded.analysis if wanted else None, _table(loaded.machine, listed)
    return MachineView(word, result, trace, fst.draw(running, trace), analysis, table)


def machine_files(settings: MachineSettings) -> list[Document]:
    name, loaded = _machine_of(settings)
    stem = "machine" if name == OWN_NAME else name
    texts = {"fst": fst.write_machine(loaded.machine), "dot": fst.write_dot(loaded.machine)}
    try:
        att = fst.write_att(loaded.machine)
        texts |= {"att": att.att, "syms": att.symbols}
    except InputError as error:
        workspace.notes.append(f"There is no AT&T file. {error}")
    return [Document(f"{stem}.{suffix}", text) for suffix, text in texts.items()]


@dataclass(frozen=True)
class ImportSettings:
    files: tuple[Document, ...] = ()


def machine_import(settings: ImportSettings) -> str:
    """Machine text from a file of it, or from an .att file with its symbol tables."""
    by_suffix = {file.name.lower().rpartition(".")[2]: file.text for file in settings.files}
    tables = {suffix: by_suffix.pop(suffix) for suffix in TABLE_SUFFIXES if suffix in by_suffix}
    if len(by_suffix) != 1 or len(settings.files) != 1 + len(tables):
        raise InputError(
            "Choose one machine, with any .syms, .isyms or .osyms tables that it needs."
        )
    [(suffix, text)] = by_suffix.items()
    if suffix == "att":
        return fst.write_machine(parse_att_files(text, tables))
    fst.parse_machine(text)  # A file that is no machine must not replace the visitor's own.
    return text


@dataclass(frozen=True)
class RulesSettings:
    rules: str = fst.sample_rules().text
    word: str = "city"
    words: str = fst.sample_rules().words


@dataclass(frozen=True)
class RuleView:
    step: fst.RuleStep
    moved_up: str | None  # the rules' text after that move
    moved_down: str | None


@dataclass(frozen=True)
class RulesView:
    word: str
    rules: list[RuleView]
    routes: list[fst.Route]
    diagram: fst.Diagram
    table: WordTable


@lru_cache(maxsize=2)
def _cascade(text: str) -> fst.Cascade:
    if not find_spec("pyfoma"):
        raise NotFetchedError("pyfoma.whl")
    return fst.compile_rules(text)


def rules(settings: RulesSettings) -> RulesView:
    cascade = _cascade(settings.rules)
    run, composed = cascade.run(settings.word.strip()), cascade.machine

    def moved(old: int, new: int) -> str | None:
        return fst.move_rule(settings.rules, old, new) if 0 <= new < len(run.steps) else None

    trace = fst.trace(composed, run.word)
    return RulesView(
        run.word,
        [RuleView(step, moved(n, n - 1), moved(n, n + 1)) for n, step in enumerate(run.steps)],
        list(trace.routes),
        fst.draw(composed, trace),
        _table(composed, _word_list(settings.words, "The test words")),
    )
