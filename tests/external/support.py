"""What the tests on other people's files and programs share."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
KINEO = Path(os.environ["KINEO"]).resolve()
SHARED = Path(os.environ["KINEO_SHARED"]).resolve()


def kineo(*args: object, check: bool = True) -> subprocess.CompletedProcess[str]:
    """Run the binary under test. Unless `check` is off, a failure fails the test."""
    command = [str(KINEO), *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if check and done.returncode:
        raise AssertionError(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr}")
    return done


def kineo_json(*args: object, check: bool = True) -> Any:
    """What a command prints with `--json`."""
    return json.loads(kineo(*args, "--json", check=check).stdout)
