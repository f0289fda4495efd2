"""Renders a report as text, and as an SVG chart. No I/O."""

from collections.abc import Iterator
from html import escape

from .estimates import Estimate
from .reports import Report, Table, is_rate

_CHARTED = (
    *("passed", "gate.caught", "gate.false_blocks", "gate.named", "gate.missing_recall"),
    *("tokens", "tool_calls", "seconds", "peak_context", "specifications"),
)
_ROW, _LEFT, _SPAN, _WIDTH = 20, 190, 340, 760


def format_estimate(measure: str, found: Estimate | None) -> str:
    if found is None:
        return "-"
    if is_rate(measure):
        return f"{found.mean:.0%} ({found.low:.0%}–{found.high:.0%}) n={found.tasks}"
    mean, low, high = (
        f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
        for number in (found.mean, found.low, found.high)
    )
    return f"{mean} ({low}–{high})" if found.tasks > 1 else mean


def text(report: Report) -> str:
    counts = ", ".join(f"{count} {status}" for status, count in report.counts.items())
    decision = f"Claim: {report.claim}\nDecision: {report.decision}"
    if gain := report.difference:
        decision += f" (gain {gain.mean:.3g}, from {gain.low:.3g} to {gain.high:.3g})"
    parts = [
        f"{report.experiment}, set {report.set[:12]}: {counts}. Brackets are 95% intervals.",
        _aligned(report.arms),
        *(f"{size}\n{_aligned(table)}" for size, table in report.sweep.items()),
        decision,
        "\n".join(f"! {flag}" for flag in report.flags),
    ]
    return "\n\n".join(filter(None, parts))


def _aligned(table: Table) -> str:
    measures = dict.fromkeys(measure for found in table.values() for measure in found)
    rows = [
        ["", *table],
        *([m, *(format_estimate(m, f.get(m)) for f in table.values())] for m in measures),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows).rstrip()


def chart(report: Report) -> str:
    """Draw each measure's means as dots, on lines that span their intervals."""
    swept = {f"{arm}, {size}": f for size, t in report.sweep.items() for arm, f in t.items()}
    rows = [f'<text font-weight="bold">{report.experiment}: means and 95% intervals</text>']
    for measure in _CHARTED:
        rows += _chart_rows(measure, dict(sorted(swept.items(), key=_arm_of)) or report.arms)
    body = "\n".join(
        f'<g transform="translate(10 {_ROW * number})">{row}</g>'
        for number, row in enumerate(rows, 1)
    )
    height = _ROW * (len(rows) + 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="13" role="img">\n'
        f'<rect width="100%" height="100%" fill="white"/>\n{body}\n</svg>\n'
    )


def _arm_of(item: tuple[str, object]) -> str:
    return item[0].partition(",")[0]


def _chart_rows(measure: str, table: Table) -> Iterator[str]:
    found = {arm: each[measure] for arm, each in table.items() if measure in each}
    top = 1 if is_rate(measure) else max((each.high for each in found.values()), default=0) or 1
    if found:
        yield from ("", f'<text font-weight="bold">{escape(measure)}</text>')
    for arm, each in found.items():
        low, mean, high = (
            f"{_LEFT + _SPAN * n / top:.1f}" for n in (each.low, each.mean, each.high)
        )
        yield (
            f'<text x="10">{escape(arm)}</text>'
            f'<path d="M{_LEFT} -4h{_SPAN}" stroke="#ddd"/>'
            f'<path d="M{low} -4H{high}" stroke="#b7791f" stroke-width="3"/>'
            f'<circle cx="{mean}" cy="-4" r="5" fill="#744210"/>'
            f'<text x="{_LEFT + _SPAN + 15}">{format_estimate(measure, each)}</text>'
        )
