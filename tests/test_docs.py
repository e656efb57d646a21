import re
from pathlib import Path

import typer

from cairn_api.app import create_app
from cairn_api.cli import app
from reverie import Reverie

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
COMMANDS = PAGES[ROOT / "docs/commands.md"]


def test_every_command_and_flag_is_documented():
    for name, command in typer.main.get_command(app).commands.items():
        [row] = [line for line in COMMANDS.splitlines() if re.match(rf"\| `cairn {name}\b", line)]
        flags = [[*one.opts, *one.secondary_opts] for one in command.params if one.opts[0].startswith("--")]
        assert [names for names in flags if not any(flag in f"{row} --user --json" for flag in names)] == [], name


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in ROOT.glob("cairn_api/**/*.py"))

    assert {name for name in re.findall(r"CAIRN_[A-Z_]+", source) if f"`{name}`" not in COMMANDS} == set()


def test_every_route_is_documented(folder):
    with Reverie.open(folder) as reverie:
        paths = [path.removeprefix("/v1/users/{user}") for path in create_app(reverie).openapi()["paths"]]

    assert [path for path in paths if f"{path}`" not in PAGES[ROOT / "docs/api.md"]] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`]*`", "", text)):
            assert (page.parent / target).exists(), (page.name, target)
        assert page.name == "README.md" or f"docs/{page.name}" in PAGES[ROOT / "README.md"]


def test_the_python_example_runs(tmp_path, capsys):
    example = re.search(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)[1]
    names = {}

    exec(example.replace("~/.cairn", str(tmp_path)), names)

    assert "Utrecht" in capsys.readouterr().out and names["receipt"].cells_deleted == 1
