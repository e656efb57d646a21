import json
import os
import subprocess
import sys

from cairn_api.cli.common import print_json


def test_any_letter_reaches_a_pipe_with_a_narrow_code_page():
    code = "from cairn_api.cli.common import console, errors; console.print('\\u0141'); errors.print('\\u0141')"

    ran = subprocess.run(
        [sys.executable, "-c", code], env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True
    )

    assert (ran.stdout.decode().strip(), ran.stderr.decode().strip()) == ("Ł", "Ł")


def test_json_holds_no_code_that_a_terminal_obeys(capfd):
    text = "\x9b31m \x1b[0m \x7f \\\x85 Û ś ©"

    print_json({"text": text})

    printed = capfd.readouterr().out
    assert json.loads(printed) == {"text": text}
    assert printed.replace("\n", "").isprintable() and "Û ś ©" in printed
