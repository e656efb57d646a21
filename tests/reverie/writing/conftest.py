import io

import pytest

from reverie.importers.detect import Upload, read
from reverie.importers.source import Options


class Vault:
    """A folder of notes, and the memory that it is imported into."""

    def __init__(self, root, memory):
        self.root, self.memory = root, memory

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def rename(self, name, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).rename(self.root / new)

    def bring_in(self, name="", *, source=None, **flags):
        return self.memory.import_entries(read([self.root / name], Options(source=source)), **flags)

    def upload(self, name, text, **flags):
        return self.memory.import_entries(read([Upload(name, io.BytesIO(text.encode()))], Options()), **flags)

    def forget(self, words):
        self.memory.forget_cell(self.memory.cells(q=words).items[0].id)

    def entry(self, words):
        [found] = [entry for entry in self.memory.entries().items if words in entry.text]
        return found

    @property
    def texts(self):
        return sorted(entry.text for entry in self.memory.entries().items)


@pytest.fixture
def vault(tmp_path, embedded):
    return Vault(tmp_path / "vault", embedded)
