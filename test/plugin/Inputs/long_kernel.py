"""Prints a program that runs long functions as kernels, and on the host."""

import random
import sys

choices = random.Random(int(sys.argv[1]))


def variable() -> str:
    return f"v{choices.randrange(6)}"


def condition(one_in: int) -> str:
    return f"({variable()} >> 7) % {one_in} == {choices.randrange(one_in)}"


def step() -> str:
    """A change of a variable that shows in the output, and so stays a branch."""
    target = variable()
    mixed = f"{target} * 2654435761U + {variable()} + {choices.randrange(1000)}"
    return f"{target} = {mixed}; out[{choices.randrange(8)}] += {target};"


def sequence(count: int, exits: list[str], depth: int = 2) -> str:
    parts = []
    for _ in range(count):
        form = choices.randrange(5 if depth else 2)
        if form == 0:
            parts.append(step())
        elif form == 1 and exits:
            parts.append(f"if ({condition(97)}) {{ {step()} {choices.choice(exits)} }}")
        elif form == 2:
            body = sequence(2, [*exits, "break;", "continue;"], depth - 1)
            parts.append(f"for (unsigned i = {variable()} % 3; i; --i) {{ {body} }}")
        elif form == 3:
            arms = (sequence(1, exits, depth - 1) for _ in range(2))
            parts.append(f"if ({condition(2)}) {{ {' } else { '.join(arms)} }}")
        else:
            parts.append(f"if ({condition(3)}) {{ {step()} }}")
    return "\n".join(parts)


def chain(count: int) -> str:
    return "\n".join(
        f"if ({step()[:-1].replace(';', ',')}, {condition(151)}) {{ {step()} }} else"
        for _ in range(count)
    )


def returns(count: int) -> str:
    return "\n".join(f"if ({condition(401)}) return; {step()}" for _ in range(count))


def nest(depth: int) -> str:
    opening = (f"if (!({condition(301)})) {{ {step()}" for _ in range(depth))
    closing = (f"{step()} }} else {{ {step()} }}" for _ in range(depth))
    return "\n".join([*opening, *closing])


BODIES = [
    sequence(100, []),
    # Every part of this loop has several ways out, and one leads back into it.
    f"""unsigned turns = 0;
    if (seed % 2) goto middle;
    do {{
      {sequence(70, ["break;", "continue;", "return;"])}
      middle: {sequence(70, ["break;", "goto end;"])}
    }} while (++turns < 3);
    {step()} end: {step()}""",
    f"for (int k = 0; k < 2; ++k) {{ {chain(100)} {{}} }} {returns(150)}",
    nest(100),
]

print("#include <asc_builtins.h>\n#include <array>\n#include <cstdio>")
for index, body in enumerate(BODIES):
    variables = ", ".join(f"v{i} = seed * {2 * i + 12345677}U" for i in range(6))
    print(f"""
static void body{index}(unsigned *out, unsigned seed) {{
  unsigned {variables};
  {body}
}}
[[asc::kernel]] void kernel{index}(unsigned *out, unsigned seed) {{
  body{index}(out, seed);
}}""")
pairs = ", ".join(f"std::pair(&kernel{i}, &body{i})" for i in range(len(BODIES)))
print(f"""
int main() {{
  int same = 0;
  for (const auto &[kernel, body] : {{{pairs}}})
    for (unsigned seed = 1; seed <= 200; ++seed) {{
      std::array<unsigned, 8> actual{{}}, expected{{}};
      asc::launch(kernel, 1, actual.data(), seed);
      body(expected.data(), seed);
      same += actual == expected;
    }}
  std::printf("%d runs agree\\n", same);
}}""")
