"""Reading a maze's or a legend's file."""

import os

from keymaze._error import Error
from keymaze._native import MAX_BYTES


def load(path: str | os.PathLike[str], help: str | None = None) -> tuple[bytes, str]:
    """The file's bytes, up to the first one past the limit, and its name for messages."""
    name = os.fsdecode(path).encode(errors="backslashreplace").decode()
    try:
        with open(path, "rb") as file:
            # A pipe or a device has no size, and may have no end.
            size = os.fstat(file.fileno()).st_size or MAX_BYTES
            return file.read(min(size, MAX_BYTES) + 1), name
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Error(f"cannot read the file: {reason}", help, file=name) from error
