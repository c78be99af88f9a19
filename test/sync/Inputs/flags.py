"""Adds the user's own flags and barriers to a kernel, helpful or not."""

import itertools
import re

import statements as st
from memory import Illegal

PIPES = ("S", "V", "MTE2", "MTE3")
EVENTS = [f"{a}_{b}" for a, b in itertools.permutations(PIPES, 2)]
QUEUE_EVENTS = {"VECIN": ("MTE2_V", "V_MTE2"), "VECOUT": ("V_MTE3", "MTE3_V")}
IDS = 8
LITERAL_IDS = 6

# Statements.


def flag(action, event, text, value):
    """Sets or awaits the flag whose id is `text`, which the model knows as `value`."""

    def model(scope):
        key = event, value(scope)
        if (key in scope["$owed"]) == (action == "set"):
            raise Illegal
        if action == "set":
            scope.owe(key, statement)
        else:
            scope.settle(key)

    statement = st.Statement(f"{action}_flag(HardEvent::{event}, {text});", model)
    return statement


def pair(event, text):
    return [flag(a, event, text, lambda s: s.value(text)) for a in ("set", "wait")]


def inert(text):
    return st.Statement(text, lambda scope: None)


def barrier(pipe):
    return inert(f"pipe_barrier(PipeID::PIPE_{pipe});")


def clean(tensor):
    call = f"data_cache_clean_and_invalid(CacheLine::ENTIRE_DATA_CACHE, {tensor});"
    return inert(f"{call}\ndata_sync_barrier(MemDsbT::DDR);")


def piped_id(name, method, event, value):
    text = f"const auto {name} = pipe.{method}_event_id(HardEvent::{event});"
    return st.define(name, text, lambda scope: value)


def release(name, event):
    text = f"pipe.release_event_id({name}, HardEvent::{event});"
    return st.Statement(text, lambda scope: scope[name])


def find_pipe(statement):
    """A good guess at where a statement runs."""
    text = getattr(statement, "text", "")
    if copy := re.search(r"data_copy\w*\((\w)[^,]*, (\w)", text):
        return {"tg": "MTE2", "gt": "MTE3"}.get(copy[1] + copy[2], "V")
    if "et_value(" in text:
        return "S"
    return "V" if re.search(r"asc::|reduce_|compare", text) else None


class Flags:
    """An event has literal ids or those of the TPipe, since both would collide."""

    def __init__(self, gen):
        self.gen, self.pick = gen, gen.pick
        self.density = gen.pick([0, 0, 0.1, 0.3, 0.8])
        self.spare = dict.fromkeys(EVENTS, IDS)
        # Events that keep one id free, since a later flag may stay up over a fetch.
        self.fetched = set()
        self.piped = {e for e in EVENTS if gen.has_pipe and gen.chance(0.4)}
        for position, count in gen.buffers.items():
            for event in QUEUE_EVENTS[position] * bool(count):
                self.piped.add(event)
                self.spare[event] -= count

    def at_once(self, event):
        if event not in self.piped:
            return pair(event, str(self.gen.rng.randrange(LITERAL_IDS)))
        if not self.spare[event]:
            return [barrier("ALL")]
        self.fetched.add(event)
        name = self.gen.name("e")
        return [piped_id(name, "fetch", event, name), *pair(event, name)]

    def lasting(self, event):
        """What goes first and last, if the flag stays up over other statements."""
        if event not in self.piped:
            return [[s] for s in pair(event, str(self.gen.rng.randrange(LITERAL_IDS)))]
        if self.spare[event] <= (event in self.fetched):
            return [], []
        self.spare[event] -= 1
        name = self.gen.name("e")
        up, down = pair(event, name)
        return [piped_id(name, "alloc", event, name), up], [down, release(name, event)]

    def carry(self, loop):
        """Makes each turn wait for an earlier one. Returns the loop with its flags."""
        event = self.pick(["V_MTE2", "MTE3_V", "MTE3_MTE2", self.pick(EVENTS)])
        head = re.fullmatch(r"for \(int64_t (\w+) .* \+= (.*)\)", loop.head)
        if not head or event in self.piped:
            return [loop]
        turn, step = head.groups()
        first, count = self.gen.rng.randrange(4), self.pick([1, 2, 2, 3])
        text = f"{first} + {turn} / ({step}) % {count}"

        def value(scope):
            return first + scope[turn] // scope.value(step) % count

        up, down = (flag(action, event, text, value) for action in ("set", "wait"))
        places = [self.gen.rng.randint(0, len(loop.body)) for _ in range(2)]
        loop.body.insert(self.pick([max(places), len(loop.body)]), up)
        loop.body.insert(self.pick([min(places), 0]), down)
        ups, downs = zip(*(pair(event, str(first + i)) for i in range(count)))
        return [*ups, loop, *downs]

    def add(self, body):
        """`body` with flags in it, and in its blocks."""
        # What goes before each statement, and after the last.
        gaps = [[] for _ in range(len(body) + 1)]
        last = None
        for index, statement in enumerate(body):
            pipe = find_pipe(statement)
            if pipe and self.gen.chance(self.density):
                self.protect(gaps, index, last or (index, "V"), pipe)
            last = (index, pipe) if pipe else last
        result = []
        for gap, statement in zip(gaps, body):
            result += gap
            if isinstance(statement, st.Block):
                statement.body = self.add(statement.body)
                if self.gen.chance(self.density):
                    result += self.carry(statement)
                    continue
            result.append(statement)
        return result + gaps[-1]

    def protect(self, gaps, index, last, pipe):
        """Mostly orders the statement at `index` after the `last` one."""
        start, source = min(last[0] + 1, index), last[1]
        if self.gen.chance(0.2):
            source, pipe = self.pick(PIPES), self.pick(PIPES)
        if self.gen.chance(0.05):
            gaps[index].append(self.pick([barrier("ALL"), clean("g2")]))
        elif source == pipe:
            gaps[index] += [barrier(pipe)] * (pipe != "S")
        elif self.gen.chance(0.5):
            gaps[index] += self.at_once(f"{source}_{pipe}")
        else:
            # A set that is too early or a wait that is too late orders nothing.
            if self.gen.chance(0.4):
                start = self.gen.rng.randint(0, index)
                index = self.gen.rng.randrange(start, len(gaps))
            before, after = self.lasting(f"{source}_{pipe}")
            gaps[start] += before
            gaps[index] += after
