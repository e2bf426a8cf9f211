"""Draw the benchmark's ratios as an SVG bar chart."""

from html import escape
from pathlib import Path

LABEL_WIDTH, PANEL_WIDTH, BAR_WIDTH = 110, 230, 170
ROW_HEIGHT, TOP = 24, 40
INK, BAR = "#57606a", "#2f81f7"


def text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{INK}"{more}>{escape(words)}</text>'


def panel(left: int, title: str, ratios: dict[str, float], names: list[str]) -> list[str]:
    per_unit = BAR_WIDTH / max(ratios.values())
    shapes = [text(left, TOP - 18, title, ' font-weight="bold"')]
    for name, ratio in ratios.items():
        top, width = TOP + ROW_HEIGHT * names.index(name), round(ratio * per_unit)
        shapes.append(f'<rect x="{left}" y="{top}" width="{width}" height="16" fill="{BAR}"/>')
        shapes.append(text(left + width + 5, top + 13, f"{ratio:.1f}"))
    level, bottom = round(left + per_unit), TOP + ROW_HEIGHT * len(names)
    shapes.append(f'<path d="M{level} {TOP - 6}V{bottom}" stroke="{INK}" stroke-dasharray="3"/>')
    shapes.append(text(level, bottom + 14, "VTK", ' text-anchor="middle"'))
    return shapes


def write_chart(path: Path, panels: dict[str, dict[str, float]]) -> None:
    """One panel for each measure, and one row for each scene."""
    names = list(dict.fromkeys(name for ratios in panels.values() for name in ratios))
    width, height = LABEL_WIDTH + PANEL_WIDTH * len(panels), TOP + ROW_HEIGHT * (len(names) + 1)
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(text(8, TOP + ROW_HEIGHT * row + 13, name) for row, name in enumerate(names)),
    ]
    for column, (title, ratios) in enumerate(panels.items()):
        shapes += panel(LABEL_WIDTH + PANEL_WIDTH * column, title, ratios, names)
    path.write_text("\n".join([*shapes, "</svg>", ""]))
