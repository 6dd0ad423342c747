#!/usr/bin/env python3
"""Prints the tables of docs/speed.md. Build first, and keep the host idle."""
import argparse
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
OCSEMU = ROOT / "build/ocsemu"
DEMO = ROOT / "assets/demo.adf"
ROTOZOOM = ROOT / "build/effects/rotozoom.exe"
PROGRAMS = [ROTOZOOM.with_stem(stem) for stem in ("rotozoom", "wireframe", "ham7-card")]
REPEATS = 25  # of a console command that is timed by itself
UNTOUCHED = "3f8"  # an unused vector, for breaks that never fire

Command = Sequence[object]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_once(command: Command, program: Path = OCSEMU) -> Cost:
    # A child of Python would count Python's memory as its own.
    words = [str(word) for word in ("time", "--format=%M", "--output=peak", program, *command)]
    began = time.monotonic()
    child = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.monotonic() - began
    if os.waitstatus_to_exitcode(status) not in ((0, 1) if command[0] == "check" else (0,)):
        sys.exit(f"This failed: {' '.join(words[3:])}")
    shutil.rmtree("out", ignore_errors=True)
    kilobytes = int(Path("peak").read_text().split()[-1])
    return Cost(seconds, usage.ru_utime + usage.ru_stime, kilobytes / 1024)


def best_of(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """The commands take turns, so that a busy spell of the host falls on all of them."""
    results = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [Cost(*(min(figures) for figures in zip(*costs))) for costs in zip(*results)]


def print_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print(f"| {' | '.join(row)} |".replace(" --- ", "---"))
    print(flush=True)


def capture(program: Path, frames: int, *flags: object) -> Command:
    return ["capture", program, "--frames", frames, *(flags or ("--raw", os.devnull))]


def console(program: Path, *lines: str) -> Command:
    with tempfile.NamedTemporaryFile("w", dir=".", delete=False) as script:
        script.writelines(f"{line}\n" for line in lines)
    return ["debug", program, "--script", script.name]


def scenes(_: argparse.Namespace) -> None:
    subprocess.run([ROOT / "build/bench"], check=True)
    print()


def path_costs(program: Path, frames: int, rounds: int) -> dict[str, str]:
    go = f"frame {frames}"
    whole: dict[str, Command] = {
        "Plain run, frames/s": capture(program, frames),
        "Debugger": console(program, go),
        "Unmet break": console(program, f"break {UNTOUCHED}", go),
        "Unmet watch": console(program, f"watch {UNTOUCHED}", go),
        "Unmet copper break": console(program, f"copper break {UNTOUCHED}", go),
        "`check`": ["check", program, "--frames", frames],
        "`profile`": ["profile", program, "--frames", frames],
        "`inspect`": ["inspect", program, "--frames", frames, "--output", "out.html"],
        "`--wav`": capture(program, frames, "--wav", "out.wav"),
        "`--png-sequence`": capture(program, frames, "--png-sequence", "out"),
    }
    if not (ROOT / "build-web/inspector.html").exists():
        print("`inspect` is left out: it needs tools/build web", file=sys.stderr)
        del whole["`inspect`"]
    whys = [f"why {90 + 20 * n} {50 + 7 * n}" for n in range(REPEATS)]
    # These come on top of the debugger's run. The number scales them to that run, or to a frame.
    extra = {
        "Whole `reverse-continue`": (1, [f"watch {UNTOUCHED}", "reverse-continue"]),
        "`reverse-step`, frames": (frames / REPEATS, ["reverse-step"] * REPEATS),
        "`why`, frames": (frames / REPEATS, whys),
    }
    commands = [*whole.values(), *(console(program, go, *lines) for _, lines in extra.values())]
    plain, *others = [cost.cpu_seconds for cost in best_of(commands, rounds)]
    ratios = [seconds / plain for seconds in others[:-len(extra)]]
    ratios += [(seconds - others[0]) / plain * scale
               for seconds, (scale, _) in zip(others[-len(extra):], extra.values())]
    cells = [f"{frames / plain:,.0f}", *(f"{ratio:.1f}" for ratio in ratios)]
    return dict(zip([*whole, *extra], cells))


def paths(options: argparse.Namespace) -> None:
    programs = options.program or PROGRAMS
    columns = [path_costs(program, options.frames, options.rounds) for program in programs]
    print_table(["Path", *(program.stem for program in programs)],
                [[name, *(column[name] for column in columns)] for name in columns[0]])


def big_executable() -> bytes:
    """400K of code that returns at once, with 5,000 relocations."""
    longs, places = 100 * 1024, range(4, 400004, 80)
    header = [0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs, 0x70004E75]
    words = [*header, *[0] * (longs - 1), 0x3EC, len(places), 0, *places, 0, 0x3F2]
    return struct.pack(f">{len(words)}I", *words)


def commands(options: argparse.Namespace) -> None:
    Path("big.exe").write_bytes(big_executable())
    Path("late.test").write_text(f"program = {DEMO}\n[checkpoint late]\nframe = 3000\n")
    run_once(["test", "late.test", "--update"])
    sound = ("--raw", os.devnull, "--wav", os.devnull)
    runs: dict[str, Command] = {
        "400K executable, 5,000 relocations": capture(Path("big.exe"), 1),
        "Rotozoomer with sound, 1,000 frames": capture(ROTOZOOM, 1000, *sound),
        "10,000 frames": capture(ROTOZOOM, 10000, *sound),
        "Built-in demo, 3,000 frames": capture(DEMO, 3001),
        "A test's checkpoint there": ["test", "late.test"],
        "Debugging to there, and `back`": console(DEMO, "frame 3000", "back"),
        "All effects' tests": ["test", ROOT / "effects", "--jobs", 1],
        "On two cores": ["test", ROOT / "effects", "--jobs", 2],
    }
    costs = best_of(list(runs.values()), options.rounds)
    print_table(["Run", "Time", "Peak memory"],
                [[name, f"{cost.seconds:.3g} s", f"{cost.megabytes:.0f} MB"]
                 for name, cost in zip(runs, costs)])


def builds(_: argparse.Namespace) -> None:
    runners: dict[str, tuple[list[str], str]] = {
        "Linux": ([], "build/bench"),
        "Windows, under wine": (["wine"], "build-windows/bench.exe"),
        "WebAssembly, in node": (["node", "--no-experimental-fetch"], "build-web/bench.js"),
    }
    speeds: dict[str, float] = {}
    for name, (runner, bench) in runners.items():
        if (ROOT / bench).exists():
            table = subprocess.check_output([*runner, ROOT / bench, ROTOZOOM], text=True)
            speeds[name] = float(table.splitlines()[-1].split("|")[2])
        else:
            print(f"{name} is left out: there is no {bench}", file=sys.stderr)
    print_table(["Build", "Frames/s", "To Linux's"],
                [[name, f"{speed:,.0f}", f"{speed / speeds['Linux']:.2f}"]
                 for name, speed in speeds.items()])


def vamiga(options: argparse.Namespace) -> None:
    if not options.vamiga:
        print("vAmiga is left out: it needs --vamiga", file=sys.stderr)
        return
    seconds, frames = 100, 5000
    headless, rom, extension, *disks = options.vamiga
    flags = ("--rom", rom, "--ext-rom", extension, "--slow", "1536K", "--raw", os.devnull)
    collisions = [f"denise set CLX_{pair} true" for pair in ("SPR_SPR", "SPR_PLF", "PLF_PLF")]
    rows = []
    for disk in disks:
        Path("run.retrosh").write_text("\n".join([
            f"regression setup A500_OCS_1MB {rom} {extension}", "mem set SLOW_RAM 1536",
            "denise set FRAME_SKIPPING 0", *collisions, f"regression run {disk}",
            f"wait {seconds}", "shutdown\n"]))
        rounds = [(frames / run_once(capture(disk, frames, *flags)).cpu_seconds,
                   frames / run_once(["run.retrosh"], headless).cpu_seconds)
                  for _ in range(options.rounds)]
        ratio = statistics.median(ours / theirs for ours, theirs in rounds)
        speeds = [f"{statistics.median(speeds):,.0f}" for speeds in zip(*rounds)]
        rows.append([disk.stem, *speeds, f"{ratio:.1f}"])
    print_table(["Disk", "Frames/s", "vAmiga's", "Ratio"], rows)


TABLES: dict[str, Callable[[argparse.Namespace], None]] = {
    table.__name__: table for table in (scenes, paths, commands, builds, vamiga)}


def full_path(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=TABLES, help="this table; may repeat")
    parser.add_argument("--program", action="append", type=full_path,
                        help="time the paths on this program; may repeat")
    parser.add_argument("--frames", type=int, default=1000, help="of each path")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--vamiga", nargs="+", type=full_path, metavar="FILE",
                        help="its headless program, the ROM, the extension ROM, and disks")
    options = parser.parse_args()
    if options.vamiga and len(options.vamiga) < 4:
        parser.error("--vamiga needs a program, two ROMs and at least one disk")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in options.only or TABLES:
            TABLES[name](options)


if __name__ == "__main__":
    main()
