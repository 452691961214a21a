"""Draws the benchmark's summary as bars."""

from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Summary:
    row: str
    mean: float
    worst: float


def draw(summaries: list[Summary], git_version: str) -> str:
    left, top, pitch, width = 180, 46, 24, 420
    scale = width / max(each.mean for each in summaries)
    bottom = top + pitch * len(summaries)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + width + 60}"'
        f' height="{bottom + 26}" font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="12" y="26" font-size="15">Times as fast as {escape(git_version)}'
        " (geometric mean; dark: worst case)</text>",
    ]
    for i, each in enumerate(summaries):
        y = top + pitch * i
        lines.append(
            f'<text x="{left - 8}" y="{y + 13}" text-anchor="end">{escape(each.row)}</text>'
        )
        bar = f'x="{left}" y="{y}" height="17"'
        for ratio, colour in ((each.mean, "#8db8e0"), (each.worst, "#2f6fab")):
            lines.append(f'<rect {bar} width="{ratio * scale:.0f}" fill="{colour}"/>')
        lines.append(
            f'<text x="{left + each.mean * scale + 6:.0f}" y="{y + 13}">{each.mean:.1f}x</text>'
        )
    git = f"{left + scale:.0f}"
    lines.append(f'<path d="M{git} {top - 4}V{bottom}" stroke="#c0392b" stroke-dasharray="3"/>')
    lines.append(
        f'<text x="{git}" y="{bottom + 16}" text-anchor="middle" fill="#c0392b">git</text>'
    )
    return "\n".join([*lines, "</svg>\n"])
