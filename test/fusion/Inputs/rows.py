"""Loops over the rows of a tile, which is copied in and out as a whole."""

from dataclasses import replace

import copies
import library
import reductions
import statements as st
from formats import FLOATS

# Each has four rows of whole blocks.
TILES = ([64, 192], [128, 320], [256], [256, 512], [576])


def draw_width(gen):
    """An expression that divides the tile, and its values."""
    widths = [(str(w), [w]) for w in (16, 48, 64, 128, 144, 192)]
    widths = [(w, [v]) for w, [v] in widths if all(t % v == 0 for t in gen.tiles)]
    few = [width for width in widths if max(gen.tiles) <= 9 * width[1][0]]
    for shift in (1, 2):
        if all(tile % (16 << shift) == 0 for tile in gen.tiles):
            few.append((f"(tile >> {shift})", [tile >> shift for tile in gen.tiles]))
    return gen.pick(few or widths)


def draw_order(gen, turn, rows):
    """The loop's end and step, the row of a turn, and whether all are visited."""
    if gen.chance(0.6):
        return rows, "1", turn, True
    return gen.pick(
        [
            (rows, "1", f"{rows} - 1 - {turn}", True),
            (rows, "1", f"{rows} - 1 - {turn}", True),
            (f"{rows} * 2", "1", f"{turn} >> 1", True),
            (rows, "2", turn, False),
            (rows, "flag + 1", turn, False),
            (f"{rows} - 1", "1", turn, False),
            (f"{rows} - 1", "1", f"{turn} + 1", False),
        ]
    )


def row_loop(gen, dst, src):
    """Computes the rows of `dst` from those of `src` and of the other tensors."""
    fmt, (width, widths) = dst.fmt, draw_width(gen)
    rows, turn, row, length = map(gen.name, ("rows", "k", "row", "w"))
    end, stride, index, complete = draw_order(gen, turn, rows)
    skips, trim = gen.chance(0.1), gen.pick([0] * 8 + [3, 8])
    if dst not in gen.written and (skips or trim or not complete):
        lasts = dst in gen.lasting and gen.chance(0.7)
        (gen.before if lasts else gen.code).append(gen.prefill(dst))
    # The last row of a partial tile may be short, or run past what was copied.
    clipped = gen.ragged and gen.chance(0.6)
    gen.code.append(st.quotient(rows, f"n + {width} - 1" if gen.ragged else "n", width))
    results = fmt in FLOATS and gen.chance(0.2) and gen.new_tensor(fmt, 80, True)
    if results:
        gen.before.append(gen.duplicate(results, gen.literal(fmt), st.Count("80")))

    def at(view, which=row):
        return replace(view, offset=f"({which}) * {width}")

    def compute():
        # A tensor that stays as it is serves every row alike, as weights do.
        others = [view for view in gen.written if view != src]
        gen.written = [view if gen.chance(0.3) else at(view) for view in others]
        gen.unread |= set(gen.written)
        gen.wrote(at(src))
        if results:
            terms = reductions.produce(gen, fmt)
            reductions.draw_reduce(gen, terms, gen.n, replace(results, offset=row))
        if gen.chance(0.6):
            reductions.either_kind(gen, fmt)
        if gen.chance(0.15):
            gen.read_scalar(gen.pick([src, at(src)]), gen.pick(["0", "5"]))
        for _ in range(gen.pick([0, 0, 1, 2])):
            gen.step()
        gen.arithmetic(fmt, at(dst))
        revisit()

    def revisit():
        mixer = copies.mixer(gen, fmt)
        earlier = at(dst, index.replace(turn, f"({turn} - ({stride}))"))
        if gen.chance(0.1):
            gen.arithmetic(fmt, at(dst), at(dst))
        if gen.chance(0.25):
            to, first = gen.pick([(at(dst), earlier)] * 2 + [(earlier, at(dst))])
            gen.nested(
                lambda body: st.branch(f"{turn} > 0", body),
                lambda: gen.arithmetic(fmt, to, first, mixer),
            )
        if gen.chance(0.08):
            out = replace(gen.globals[3], fmt=fmt, offset=f"at + {row} * {width}")
            gen.code.append(gen.transfer(out, at(dst), gen.n, False))

    def wrap(body):
        limit = f"n - {row} * {width}" if clipped else None
        head = [st.integer(row, index), st.integer(length, f"{width} - {trim}", limit)]
        body = [st.branch(f"{row} != flag", body)] if skips else body
        return st.loop(turn, end, stride, head + body)

    with gen.counting(length, [] if clipped else [w - trim for w in widths]):
        gen.nested(wrap, compute)
    gen.unread.discard(src)
    gen.wrote(dst)
    if results:
        reductions.publish(gen, results, rows)


def in_passing(gen, fmt):
    """A row loop as one step of a chain."""
    row_loop(gen, *(replace(v, offset="") for v in (gen.target(fmt), gen.source(fmt))))


def to_output(gen):
    """All that lies between the copies in and the copy out."""
    if gen.chance(0.25):
        gen.pick([copies.resident, copies.delayed])(gen, gen.fmt)
    if gen.chance(0.2):
        # The rows cover more than the copy, and so show what was there before.
        view = gen.new_tensor(gen.fmt, lasts=True)
        gen.before.append(gen.prefill(view))
        count = gen.pick(["n >> 1", "n - flag * (n >> 2)", "n - (at > 0) * (n >> 1)"])
        tile = replace(gen.global_view(gen.globals[:1]), fmt=gen.fmt)
        gen.emit(gen.transfer(view, tile, count, True), view)
    src = replace(gen.written[-1], offset="")

    def produce(dst):
        dst = replace(dst, offset="")
        if src.fmt in FLOATS and gen.chance(0.25):
            if gen.ragged and dst != src:
                gen.code.append(gen.prefill(dst))
            library.normalise(gen, dst, src, draw_width(gen)[0])
        else:
            row_loop(gen, dst, src)

    gen.store(2, produce, gen.pick([None] * 8 + ["n >> 1", "n - flag * (n >> 2)"]))
