"""At the prompt of `cairn forget`, a clause can go in place of its sentence, and an entry be made private instead."""

from reverie import Reverie

TEXT = "Odile rang, and I got the job."


def left_in(folder):
    with Reverie.open(folder) as reverie:
        return [(entry.text, entry.private) for entry in reverie.memory("me").entries().items]


def test_only_the_clause_is_erased(cairn, folder):
    cairn("add", TEXT, "--user", "me")

    ran = cairn("forget", "Odile", "--user", "me", typed="2c\ny 1c\n")

    assert "also holds something else" in " ".join(ran.out.split())
    assert left_in(folder) == [("[…] I got the job.", False)]


def test_an_entry_is_made_private_instead(cairn, folder):
    cairn("add", TEXT, "--user", "me")

    cairn("forget", "Odile", "--user", "me", typed="p all\n")

    assert left_in(folder) == [(TEXT, True)]
