"""Checks that random kernels give the same bytes through Ascend C.

ASCEND_HOME_PATH must name the stand-in for the toolkit, which runs them under the
checker, and STAND_IN_SHARES_MEMORY must be set. Kernel N is the same in every run.
"""

import sys

import fuzz
from generate import generate
from hazards import Hazards


class Portable(Hazards):
    def __init__(self, rng):
        super().__init__(rng)
        # The device takes no addresses of the user's beside a TPipe.
        if self.homes != ["raw"]:
            self.homes = [home for home in self.homes if home != "raw"]


def draw(seed):
    return generate(seed, Portable)


if __name__ == "__main__":
    modes = {
        "emitted": "-fplugin-arg-asc-target=ascend",
        "unfused": fuzz.MODES["unfused"],
    }
    sys.exit(fuzz.main(__doc__, modes, draw))
