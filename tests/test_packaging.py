import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_an_installed_wheel_runs_the_demo_outside_the_checkout_without_torch(tmp_path):
    target = tmp_path / "installed"
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
    ]
    subprocess.run([*install, ROOT], check=True)
    script = (
        "import atexit, sys; from cairn_api import cli; "
        "atexit.register(lambda: print(cli.__file__, 'torch' in sys.modules)); cli.main(['demo'])"
    )
    # -S leaves out the .pth file that points at the checkout.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}

    ran = subprocess.run([sys.executable, "-S", "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True)

    assert "1 before, 0 after" in ran.stdout, ran.stderr
    assert ran.stdout.splitlines()[-1] == f"{target / 'cairn_api/cli/__init__.py'} False"
    assert list(target.glob("reverie/store/migrations/versions/0001*")) and list(target.glob("cairn_api/web/**/*.html"))
