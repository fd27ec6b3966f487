"""The corpus's own conformance script, run whole."""

import hashlib
import subprocess
import sys
import unittest

import numpy as np
from PIL import Image
from support import KINEO, SHARED

# The corpus expects this file to be opaque, as Pillow reads it. But it has a `tRNS` chunk, and the
# corpus's own table counts 464 clear pixels in it.
MISTAKEN = "pngsuite/tbbn0g04.png"


def right_digest() -> str:
    """The digest of that file once its key, 15 of 15, is compared at the depth of the pixels."""
    pixels = np.array(Image.open(SHARED / "corpus/interchange" / MISTAKEN).convert("RGBA"))
    pixels[pixels[..., 0] == 255] = 0
    return hashlib.sha256(pixels.tobytes()).hexdigest()[:16]


class Conformance(unittest.TestCase):
    def test_every_case_passes_or_gives_the_right_result(self) -> None:
        command = [sys.executable, SHARED / "conformance.py", KINEO]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.stderr, "")
        *failures, totals = done.stdout.splitlines()
        print(f"\nconformance cases: {totals}.")
        excused = f"{MISTAKEN}: Mismatch: pixels: got {right_digest()},"
        self.assertEqual([line for line in failures if line and not line.startswith(excused)], [])
        self.assertGreater(int(totals.split()[0]), 1000)
