"""``python -m benchmarks [NAME...]``: time litgap, and print each bar as met or missed."""

import os
import platform
import sys
from importlib import import_module

import click

from .bars import Bar, table
from .speed import Speed

IN_A_BROWSER = ("clicks", "screening")
NAMES = ("startup", "wos", "scopus", "bibtex", "litstudy", "warm", "scale", "findings", *IN_A_BROWSER)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--runs", default=3, type=click.IntRange(1), help="Take the median of this many runs.")
@click.option("--cpu", is_flag=True, help="Compare processor times, which a busy machine disturbs less.")
def main(names: tuple[str, ...], runs: int, cpu: bool) -> None:
    """Run the named benchmarks, or all. The exit code is 1 if a bar is missed."""
    speed, bars = Speed("cpu" if cpu else "wall", runs), list[Bar]()
    for name in names or NAMES:
        for bar in import_module(f"{__package__}.{name}").bars() if name in IN_A_BROWSER else getattr(speed, name)():
            print(f"{'met' if bar.met else 'MISSED'}: {bar.work} ({bar.detail or bar.measured})", file=sys.stderr)
            bars.append(bar)
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"\n{table(bars)}\n\n{'Processor' if cpu else 'Wall'} times. {machine}.")
    for bar in bars:
        if bar.profile:
            print(f"\nProfile of {bar.work}\n{bar.profile}")
    sys.exit(0 if all(bar.met for bar in bars) else 1)


if __name__ == "__main__":
    main()
