"""Looking at a store's files as a stranger with the disk would."""

import subprocess


def every_byte(folder):
    """The names and contents of all files under `folder`, in lower case.

    Another process reads them: closing a file here would drop the locks that SQLite holds on it in this one.
    """
    files = [path for path in folder.rglob("*") if path.is_file()]
    contents = subprocess.run(["cat", *files], capture_output=True, check=False).stdout if files else b""
    return (contents + "\n".join(map(str, files)).encode()).lower()
