"""Keyrings for tests, so that none reads or writes the machine's own."""

from contextlib import contextmanager
from unittest.mock import patch

from keyring.backend import KeyringBackend


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        del self.passwords[service, username]


@contextmanager
def keyring_of(backend):
    """Make `backend` the system keyring for a while."""
    with patch("keyring.core._keyring_backend", backend):
        yield backend
