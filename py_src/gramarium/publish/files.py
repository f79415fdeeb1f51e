"""The self-contained folder that a site needs, and writing it without harming other files."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from gramarium import corpora
from gramarium.errors import InputError

BUNDLE = Path(__file__).parents[1] / "bundle"
MANIFEST = "manifest.json"
RECORD = "gramarium-export.json"
_RECORD_VERSION = 1


def bundle_folder() -> Path:
    if not (BUNDLE / MANIFEST).exists():
        raise InputError(
            "The widgets are not built yet. Run: python3 scripts/serve.py --build-only"
        )
    return BUNDLE


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def site_files(registered: Mapping[str, str]) -> dict[str, bytes]:
    """Every file by its path in the folder, with the instructor's corpora (name to text) added."""
    folder = bundle_folder()
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    manifest = json.loads(files.pop(MANIFEST))
    for name, text in registered.items():
        if name in corpora.BUNDLED or name == corpora.OWN_NAME:
            raise InputError(f"The corpus name “{name}” is taken by the package. Choose another.")
        if not text.strip():
            raise InputError(f"The corpus “{name}” is empty.")
        stem, packed = corpora.named(name).train, gzip.compress(text.encode(), mtime=0)
        path = manifest["resources"][f"{stem}.txt.gz"] = f"assets/{stem}-{_digest(packed)[:10]}.bin"
        manifest["corpora"].append(name)
        files[path] = packed
    # Last, so that it never names a file that has not been written yet.
    return files | {MANIFEST: json.dumps(manifest, indent=1).encode()}


def _recorded(folder: Path) -> dict[str, str]:
    """The files that an earlier export wrote here and that nobody has changed since."""
    if not (folder / RECORD).exists():
        return {}
    try:
        record = json.loads((folder / RECORD).read_bytes())
        version, digests = record["version"], dict(record["files"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / RECORD} is damaged. Export to an empty folder.") from None
    if version != _RECORD_VERSION:
        raise InputError(
            f"{folder} was exported by a newer Gramarium. Upgrade, or use a new folder."
        )
    return {
        name: digest
        for name, digest in digests.items()
        if (file := folder / name).resolve().is_relative_to(folder.resolve())
        and file.is_file()
        and _digest(file.read_bytes()) == digest
    }


def registered_in(folder: Path) -> dict[str, str]:
    """The corpora of an earlier export, which embeds may still name."""
    ours = _recorded(folder)
    if MANIFEST not in ours:
        return {}
    manifest = json.loads((folder / MANIFEST).read_bytes())
    paths = {
        n: manifest["resources"][f"{corpora.named(n).train}.txt.gz"] for n in manifest["corpora"]
    }
    return {
        name: gzip.decompress((folder / path).read_bytes()).decode()
        for name, path in paths.items()
        if path in ours
    }


def export(folder: Path, registered: Mapping[str, str]) -> list[str]:
    """Writes or upgrades the folder, and gives the names of the corpora that it then has."""
    try:
        registered = registered_in(folder) | dict(registered)
        files, ours = site_files(registered), _recorded(folder)
        for name, content in files.items():
            target = folder / name
            taken = target.is_symlink() or (target.exists() and name not in ours)
            if taken and not (target.is_file() and target.read_bytes() == content):
                raise InputError(
                    f"{target} exists and is not as Gramarium wrote it, so nothing was written. "
                    "Move it away, or export to another folder."
                )
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        for name in ours.keys() - files.keys():
            (folder / name).unlink()
        digests = {name: _digest(content) for name, content in files.items()}
        record = {"version": _RECORD_VERSION, "files": digests}
        (folder / RECORD).write_text(json.dumps(record, indent=1))
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    return list(registered)
