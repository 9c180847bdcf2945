"""The solvers treat `exp` and `log` as unknown functions. These are the linear facts they get."""

from collections.abc import Iterator

from checker.engines.smt.theory import F, N, Theory


def in_order(t: Theory[F, N], a: N, b: N, c: N, d: N) -> F:
    """That `c` compares with `d` as `a` does with `b`."""
    return t.all_of((t.iff(t.less(a, b), t.less(c, d)), t.iff(t.less(b, a), t.less(d, c))))


def of_exp(t: Theory[F, N], x: N, value: N) -> Iterator[F]:
    """`exp x` is positive, passes 1 at 0, and elsewhere lies above its tangent there."""
    zero, one = t.constant(0), t.constant(1)
    yield t.less(zero, value)
    yield in_order(t, x, zero, value, one)
    yield t.any_of((t.equal(x, zero), t.less(t.total((x, one)), value)))


def of_log(t: Theory[F, N], x: N, value: N) -> Iterator[F]:
    """`log 0 = 0`. For x > 0, `log x` passes 0 at 1, and elsewhere lies below its tangent there."""
    zero, one = t.constant(0), t.constant(1)
    yield t.implies(t.equal(x, zero), t.equal(value, zero))
    is_below = t.any_of((t.equal(x, one), t.less(value, t.subtract(x, one))))
    yield t.implies(t.less(zero, x), t.all_of((in_order(t, x, one, value, zero), is_below)))


def exp_increases(t: Theory[F, N], x: N, value: N, y: N, other: N) -> F:
    return t.implies(t.less(x, y), t.less(value, other))


def log_increases(t: Theory[F, N], x: N, value: N, y: N, other: N) -> F:
    return t.implies(t.all_of((t.less(t.constant(0), x), t.less(x, y))), t.less(value, other))
