"""The table and the chart."""

from pathlib import Path
from statistics import geometric_mean

# For each condition, each engine's nanoseconds a row.
Times = dict[str, dict[str, float]]
OURS = ("rowsplit", "rowsplit, views")


def fastest_peer(times: dict[str, float]) -> tuple[float, str] | None:
    peers = [(time, name) for name, time in times.items() if name not in OURS]
    return min(peers, default=None)


def ratios(times: Times, ours: str) -> dict[str, float]:
    best = {name: fastest_peer(row) for name, row in times.items()}
    return {name: peer[0] / times[name][ours] for name, peer in best.items() if peer}


def print_table(times: Times) -> None:
    engines = list(dict.fromkeys(name for row in times.values() for name in row))
    gains = {name: ratios(times, name) for name in OURS if name in engines}
    headings = [*engines, *(name.replace("rowsplit", "Ratio") for name in gains)]
    print("| ns a row | " + " | ".join(headings) + " |\n|---|" + "--:|" * len(headings))
    for name, row in times.items():
        cells = [row.get(it) for it in engines] + [it.get(name) for it in gains.values()]
        texts = ["" if it is None else f"{it:.{2 if it < 10 else 1}f}" for it in cells]
        print(f"| {name.replace('|', '&#124;')} | " + " | ".join(texts) + " |")
    means = [f"**{geometric_mean(it.values()):.2f}**" for it in gains.values() if it]
    print("| Geometric mean |" + " |" * len(engines) + " " + " | ".join(means) + " |")


def draw(times: Times, path: Path) -> None:
    from matplotlib import pyplot

    gains = dict(sorted(ratios(times, "rowsplit").items(), key=lambda it: it[1]))
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "", "font.family": "sans-serif"}
    figure, axes = pyplot.subplots(figsize=(7.5, 0.9 + 0.26 * len(gains)), layout="constrained")
    peers = [peer[1].split(",")[0] for name in gains if (peer := fastest_peer(times[name]))]
    labels = [f"{gain:.1f}x {peer}" for gain, peer in zip(gains.values(), peers, strict=True)]
    axes.bar_label(axes.barh(list(gains), list(gains.values()), color="#2a6f97"), labels, padding=4)
    axes.axvline(1, color="#444", linewidth=0.8, zorder=0)
    axes.set_xlabel("rowsplit's speed over the fastest peer's, on one thread, with compiling")
    axes.margins(x=0.2, y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
