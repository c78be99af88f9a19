"""Draws kernels that are hard to synchronise, and that the checker has to accept."""

from dataclasses import replace

import copies
import statements as st
from flags import IDS, Flags
from generate import Generator

# Six do not fit in UB, but three do with all else that a kernel has.
BULK_BYTES = 33 * 1024


def irregular_loop(name, end, body):
    """A loop that has no induction variable."""
    return st.Block(
        f"for (int64_t {name} = 1; {name} < (1 << ({end})); {name} *= 2)",
        lambda scope: [{name: 1 << i} for i in range(scope.value(end))],
        body,
    )


class Hazards(Generator):
    checked = True

    def __init__(self, rng):
        super().__init__(rng)
        if self.chance(0.35):
            self.homes = self.pick([["auto"], ["auto"], ["auto", "auto", "queue"]])
        # The idle blocks would read what the first one writes.
        self.wide = False
        self.padded |= self.ragged
        self.restless = self.chance(0.4)
        self.has_pipe = bool({"queue", "buffer"} & set(self.homes))
        self.buffers = {"VECIN": 0, "VECOUT": 0}
        self.bulky = self.homes == ["auto"] and max(self.tiles) <= 256
        self.stages = self.pick([0, 1, 1, 2, 4])

    def new_queue(self, position, fmt, least=1):
        name, spare = self.name("q"), IDS - self.buffers[position]
        buffers = min(self.pick([least, least, 2, 2, 2, 3, IDS]), spare)
        # The model drops all that uses a queue which is not there.
        if buffers >= least:
            self.buffers[position] += buffers
            depth, size = self.rng.randint(least, 2), self.capacity()
            self.head.append(st.queue(name, position, depth, buffers, fmt, size))
        return name

    def transfer(self, dst, src, count, inward):
        if count in ("n", "tile", "16"):
            return super().transfer(dst, src, count, inward)
        return st.copy_pad(dst, src, count, inward)

    def any_block(self, body):
        name = self.name("k")
        turns = self.pick(["flag", "flag * 2", "flag + 1", "3", "5 - flag * 2"])
        if self.chance(0.2):
            return st.branch(self.pick(["flag", "at != tile", "flag != 1"]), body)
        if self.chance(0.2):
            return irregular_loop(name, turns, body)
        return st.loop(name, turns, "1", body)

    def stage(self):
        """A block that has copies of its own, and perhaps another such block."""

        def steps():
            outer = self.tail, self.looped
            self.tail, self.looped = [], False
            if self.chance(0.8):
                rest = self.load(self.pick(self.globals[:3]))
                self.code += rest
            for _ in range(self.pick([0, 1, 1, 2])):
                self.pick([self.arithmetic, self.arithmetic, self.scalar_access])(
                    self.written[-1].fmt
                )
            if self.stages and self.depth < 3 and self.chance(0.4):
                self.stage()
            if self.chance(0.7):
                self.store()
            self.code += self.tail
            self.tail, self.looped = outer

        self.stages -= 1
        self.nested(self.any_block, steps)

    def bulk(self, fmt):
        """Passes a tile through tensors that fit only if they share their memory."""
        self.bulky = False
        views = [st.View(self.name("t"), fmt, fmt) for _ in range(6)]
        home = self.pick([self.head, self.code])
        home += [st.automatic(v.name, fmt, BULK_BYTES // fmt.size) for v in views]
        src, tile = self.source(fmt), replace(self.globals[3], fmt=fmt, offset="at")
        for view in views:
            if home is self.head:
                # Or else what an earlier turn left in it could still be needed.
                whole = st.Count(str(BULK_BYTES // fmt.size))
                self.code.append(self.duplicate(view, self.literal(fmt), whole))
            if self.chance(0.4):
                self.code.append(self.transfer(tile, src, "n", False))
                self.code.append(self.transfer(view, tile, "n", True))
            else:
                self.code.append(st.copy(view, src, "n & -16"))
            src = view
        self.code.append(self.transfer(tile, src, "n", False))

    def step(self):
        whole = self.n == "n"
        if whole and self.stages and self.chance(0.6):
            self.stage()
        elif whole and self.bulky and not self.ragged and self.chance(0.15):
            self.bulk(self.written[-1].fmt)
        elif self.chance(0.1):
            copies.disturbance(self, self.written[-1].fmt)
        else:
            super().step()

    def draw_body(self):
        body = super().draw_body()
        # Flags need the TPipe, and cleans a global tensor.
        last = "TPipe pipe;" if self.has_pipe else "const GlobalTensor g3"
        start = 1 + next(i for i, s in enumerate(body) if s.text.startswith(last))
        return body[:start] + Flags(self).add(body[start:])
