"""Times every command on each format, at a usual size and at ten times that.

    python3 bench/commands target/release/kineo

Needs Pillow and a Unix. Fails if ten times the input costs more than twelve times the time.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from inputs import INPUTS, Bench, Input, sheet

MOST_GROWTH = 12
COMMANDS = {
    "info": "info {input}",
    "check": "check {input}",
    "frames": "frames {input} {sprite}",
    "pose": "pose {input} {sprite} --at 0.35",
    "render": "render {input} {sprite} -o ../out/a.gif",
    "--scale 4": "render {input} {sprite} --scale 4 -o ../out/a.gif",
    "render all": "render {input} -o ../out/{{sprite}}.gif",
    "view": "view {input} --no-open",
}
TARGETS = ["balatro", "cardanim", "crosscode", "nova", "atlas", "kineo"]
CONVERTED_FRAMES = (8, 50, 500)


@dataclass
class Clock:
    kineo: Path
    scratch: Path
    runs: int
    cpu: bool
    worst_growth: float = 0

    def bench(self, name: str) -> Bench:
        folder = self.scratch / name
        folder.mkdir()
        return Bench(self.kineo, folder)

    def once(self, line: str, folder: Path) -> float:
        """Milliseconds until the command ends, or until `view` has printed its address."""
        shutil.rmtree(self.scratch / "out", ignore_errors=True)
        serves = line.startswith("view")
        with TemporaryFile() as errors:
            start = time.perf_counter()
            with subprocess.Popen(
                [self.kineo, *line.split()], cwd=folder, stdout=subprocess.PIPE, stderr=errors
            ) as process:
                assert process.stdout
                printed = process.stdout.readline() if serves else process.stdout.read()
                if serves:
                    process.kill()
                _, status, usage = os.wait4(process.pid, 0)
                wall = time.perf_counter() - start
            if not printed.startswith(b"http") if serves else status:
                errors.seek(0)
                sys.exit(f"kineo {line} failed:\n{(printed + errors.read()).decode()}")
        return 1000 * (usage.ru_utime + usage.ru_stime if self.cpu else wall)

    def best(self, line: str, folder: Path) -> float:
        return min(self.once(line, folder) for _ in range(self.runs))

    def growth(self, small: float, large: float) -> str:
        ratio = large / small
        self.worst_growth = max(self.worst_growth, ratio)
        return f"{ratio:.1f}" if ratio <= MOST_GROWTH else f"**{ratio:.1f}**"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def time_commands(clock: Clock, subject: Input) -> None:
    sprite = f"-s {subject.sprite}" if subject.sprite else ""
    times: dict[str, list[float]] = {}
    for amount in subject.usual, subject.usual * 10:
        bench = clock.bench(f"{subject.make.__name__}-{amount}")
        arguments = subject.make(bench, amount)
        for name, command in COMMANDS.items():
            if subject.sprite or name != "render all":
                line = command.format(input=arguments, sprite=sprite)
                times.setdefault(name, []).append(clock.best(line, bench.folder))
    cells = {
        name: f"{small:.1f} / {large:.1f} ({clock.growth(small, large)})"
        for name, (small, large) in times.items()
    }
    title = f"{subject.title}, {subject.usual} {subject.unit}"
    row(title, *(cells.get(name, "") for name in COMMANDS))


def time_conversions(clock: Clock) -> None:
    heading("`convert --to`", *(f"{count} frames" for count in CONVERTED_FRAMES), "500 / 50")
    benches = {count: clock.bench(f"convert-{count}") for count in CONVERTED_FRAMES}
    sources = [(sheet(bench, count), bench.folder) for count, bench in benches.items()]
    for target in TARGETS:
        times = [
            clock.best(f"convert {arguments} --to {target} -o ../out/a", folder)
            for arguments, folder in sources
        ]
        row(target, *(f"{each:.1f}" for each in times), clock.growth(*times[-2:]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Times every command on each format.")
    parser.add_argument("kineo", type=Path, help="a release build")
    parser.add_argument("--runs", type=int, default=5, help="how many to take the best of")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    parser.add_argument("--keep", type=Path, help="leave the inputs in this new folder")
    args = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch = args.keep or Path(temporary)
        scratch.mkdir(exist_ok=not args.keep)
        clock = Clock(args.kineo.resolve(), scratch, args.runs, args.cpu)
        floor = min(clock.best("--version", scratch) for _ in range(5))
        print(f"Milliseconds of {'CPU' if args.cpu else 'wall'} time: usual / ten times (ratio).")
        print(f"`kineo --version` takes {floor:.1f}.")
        heading("Input", *COMMANDS)
        for subject in INPUTS:
            time_commands(clock, subject)
        time_conversions(clock)
    if clock.worst_growth > MOST_GROWTH:
        sys.exit(f"a ratio of {clock.worst_growth:.1f} is over {MOST_GROWTH}")


main()
