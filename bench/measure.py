"""What every benchmark section uses: running the real program, and printing a figure beside its target."""

import json
import os
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Mapping, Optional

ROOT = Path(__file__).resolve().parents[1]
WORKLOADS = Path(__file__).resolve().parent / "workloads"


@dataclass
class Bench:
    program: Path
    scratch: Path
    repeats: int
    peers: dict[str, float] = field(default_factory=dict)  # ms a step, by workload
    misses: list[str] = field(default_factory=list)

    def run(self, *arguments: object, env: Optional[Mapping[str, str]] = None) -> str:
        """The program's standard output."""
        result = subprocess.run([str(self.program), *map(str, arguments)], env={**os.environ, **(env or {})},
                                cwd=self.scratch, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise SystemExit(f"somelife {' '.join(map(str, arguments))} failed:\n{result.stderr}")
        return result.stdout

    def stats(self, *arguments: object, env: Optional[Mapping[str, str]] = None) -> dict[str, Any]:
        """The statistics of a headless run."""
        stats: dict[str, Any] = json.loads(self.run("--headless", "--stats", "-", *arguments, env=env))
        return stats

    def step_ms(self, recipe: object, steps: int, threads: int = 2, backend: str = "cpu", simd: str = "") -> float:
        stats = self.stats("--recipe", recipe, "--seed", 1, "--steps", steps, "--threads", threads,
                           "--backend", backend, env={"SOMELIFE_SIMD": simd} if simd else None)
        return float(stats["ms_per_step"])

    def peak_bytes(self, recipe: Path) -> int:
        process = subprocess.Popen([self.program, "--recipe", recipe, "--headless", "--seed", "1", "--steps", "3",
                                    "--backend", "cpu", "--stats", os.devnull])
        return int(os.wait4(process.pid, 0)[2].ru_maxrss) * 1024

    def medians(self, *measures: Callable[[], float]) -> list[float]:
        """Takes the measures in turn, so that a noisy moment touches them all alike."""
        rounds = [[measure() for measure in measures] for _ in range(self.repeats)]
        return [statistics.median(column) for column in zip(*rounds)]

    def median_of_each(self, measure: Callable[[], dict[str, float]]) -> dict[str, float]:
        rounds = [measure() for _ in range(self.repeats)]
        return {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def report(self, name: str, value: float, unit: str, at_least: Optional[float] = None,
               at_most: Optional[float] = None, note: str = "") -> None:
        """Prints a figure. One that misses its target makes the whole run fail."""
        missed = (at_least is not None and value < at_least) or (at_most is not None and value > at_most)
        target = f">= {at_least:g}" if at_least is not None else f"<= {at_most:g}" if at_most is not None else ""
        verdict = "MISSED" if missed else "ok" if target else ""
        shown = f"{value:.3g}" if abs(value) < 1000 else f"{value:.0f}"
        print(f"  {name:<50} {shown:>8} {unit:<9} {target:<8} {verdict:<6} {note}".rstrip(), flush=True)
        if missed:
            self.misses.append(name)
