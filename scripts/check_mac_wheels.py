"""Fails if an install on some Mac would choose a release that has no wheel, and so need a compiler."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from downloads import requirements

PROCESSORS = ("x86_64", "aarch64")
OLDEST_SYSTEM = "11.0"  # a wheel that suits it suits every later macOS
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def without_wheels(processor: str, python: str) -> list[str]:
    target = f"{processor}-apple-darwin", python
    newest, with_wheels = (
        set(requirements(*target, *options, MACOSX_DEPLOYMENT_TARGET=OLDEST_SYSTEM))
        for options in ([], ["--only-binary", ":all:"])
    )
    return sorted(newest - with_wheels)


if __name__ == "__main__":
    macs = list(product(PROCESSORS, PYTHONS))
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda mac: without_wheels(*mac), macs))
    for (processor, python), releases in zip(macs, found, strict=True):
        print(
            f"{processor}, Python {python}:",
            f"no wheel for {', '.join(releases)}" if releases else "all wheels",
        )
    sys.exit(any(found))
