"""Reading a maze's or a legend's file, and writing a picture's."""

import os
from pathlib import Path

from keymaze._error import Error
from keymaze._native import MAX_BYTES

_PIECE = 1 << 16


def load(path: str | os.PathLike[str], help: str | None = None) -> tuple[bytes, str]:
    """The file's bytes, up to the first one past the limit, and its name for messages."""
    name = os.fsdecode(path).encode(errors="backslashreplace").decode()
    try:
        # A legend's file is read on every call, where `open` would take as long as the search.
        file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            pieces, room = [], MAX_BYTES + 1
            while piece := os.read(file, min(room, _PIECE)):
                pieces.append(piece)
                room -= len(piece)
            return b"".join(pieces), name
        finally:
            os.close(file)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Error(f"cannot read the file: {reason}", help, file=name) from error


def save(path: Path, data: bytes) -> None:
    """Creates or replaces a file. If that fails, an existing file stays as it was."""
    target = Path(os.path.realpath(path))
    is_replaceable = not path.exists() or (path.is_file() and os.access(path, os.W_OK))
    if not (is_replaceable and os.access(target.parent, os.W_OK)):
        # A pipe or a device cannot be swapped for a new file, and an error must name this path.
        path.write_bytes(data)
        return
    draft = target.with_name(f".keymaze-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
