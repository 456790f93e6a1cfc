"""Run the sample paper's simulation and typeset it: python data/sample/build.py"""

import json
import shutil
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import typst
from matplotlib.figure import Figure
from numpy.typing import NDArray

Array = NDArray[np.float64]

HERE = Path(__file__).parent
SIDE, DAYS, SENSORS, NOISE = 30, 400, 20, 0.1
COUNTS = list(range(4, 41, 4))
NOISES = [0.05, 0.1, 0.2, 0.4, 0.8]
COLOURS = {"Random": "#9aa3ad", "Grid": "#e0a030", "Entropy": "#c8553d", "Greedy": "#14578c"}
SITES = (np.indices((SIDE, SIDE)).reshape(2, -1).T + 0.5) / SIDE
rng = np.random.default_rng(0)


def town_covariance() -> Array:
    """A Gibbs kernel: the air varies more, and over shorter distances, near the main road."""
    road = np.exp(-(((SITES[:, 1] - 0.25 - 0.5 * SITES[:, 0]) / 0.16) ** 2))
    reach, spread = 0.34 - 0.22 * road, 0.4 + road
    both = reach[:, None] ** 2 + reach**2
    distance = ((SITES[:, None] - SITES) ** 2).sum(-1)
    return np.outer(spread, spread) * 2 * np.outer(reach, reach) / both * np.exp(-distance / both)


COVARIANCE = town_covariance()
FIELDS = rng.multivariate_normal(np.zeros(SIDE**2), COVARIANCE, DAYS, method="eigh")


def place(rule: str, count: int, noise: float = NOISE) -> list[int]:
    if rule == "Random":
        return list(rng.choice(SIDE**2, count, replace=False))
    if rule == "Grid":
        rows = max(n for n in range(1, int(count**0.5) + 1) if count % n == 0)
        ys, xs = (((np.arange(n) + 0.5) * SIDE / n).astype(int) for n in (rows, count // rows))
        return [x * SIDE + y for x in xs for y in ys]
    left, chosen = COVARIANCE.copy(), []
    for _ in range(count):
        variance = left.diagonal() + noise**2
        best = int(np.argmax(variance if rule == "Entropy" else (left**2).sum(0) / variance))
        left = left - np.outer(left[best], left[best]) / variance[best]
        chosen.append(best)
    return chosen


def squared_error(chosen: list[int], noise: float = NOISE) -> Array:
    """The mean squared error of the rebuilt map at every site."""
    readings = FIELDS[:, chosen] + rng.normal(0, noise, (DAYS, len(chosen)))
    among = COVARIANCE[np.ix_(chosen, chosen)] + noise**2 * np.eye(len(chosen))
    return ((readings @ np.linalg.solve(among, COVARIANCE[chosen]) - FIELDS) ** 2).mean(0)


def errors(rule: str, count: int, noise: float = NOISE) -> tuple[float, float]:
    """The error over the town and at its worst site."""
    repeats = 20 if rule == "Random" else 1
    maps = np.array([squared_error(place(rule, count, noise), noise) for _ in range(repeats)])
    return float(np.sqrt(maps.mean(1)).mean()), float(np.sqrt(maps.max(1)).mean())


def maps_figure(maps: dict[str, tuple[Array, list[int]]], colours: str, unit: str) -> Figure:
    figure, axes = plt.subplots(1, 2, figsize=(3.3, 1.65), layout="constrained")
    values = np.array([shown for shown, _ in maps.values()])
    for axis, (name, (shown, chosen)) in zip(axes, maps.items(), strict=True):
        image = axis.imshow(
            shown.reshape(SIDE, SIDE).T,
            origin="lower",
            extent=(0, 1, 0, 1),
            cmap=colours,
            vmin=values.min(),
            vmax=values.max(),
            interpolation="bicubic",
        )
        axis.scatter(*SITES[chosen].T, s=10, c="#14578c", edgecolors="white", linewidths=0.5)
        axis.set(title=name, xticks=[], yticks=[])
    figure.colorbar(image, ax=axes, label=unit, shrink=0.85)
    return figure


def curves_figure(xs: list[int] | list[float], curves: dict[str, list[float]], x: str) -> Figure:
    figure, axis = plt.subplots(figsize=(3.3, 2.1), layout="constrained")
    for rule, ys in curves.items():
        axis.plot(xs, ys, "o-", color=COLOURS[rule], label=rule, markersize=3)
    axis.set(xlabel=x, ylabel="Map error (RMSE)")
    axis.spines[["top", "right"]].set_visible(False)
    axis.legend(frameon=False, ncols=2)
    return figure


def main() -> None:
    plt.rcParams.update({"font.size": 7.5, "pdf.fonttype": 42, "savefig.dpi": 500})
    scores = {rule: {count: errors(rule, count) for count in COUNTS} for rule in COLOURS}
    by_count = {rule: [scores[rule][count][0] for count in COUNTS] for rule in COLOURS}
    by_noise = {rule: [errors(rule, SENSORS, noise)[0] for noise in NOISES] for rule in COLOURS}
    placed = {rule: place(rule, SENSORS) for rule in ("Grid", "Greedy")}
    error_maps = {rule: (np.sqrt(squared_error(sites)), sites) for rule, sites in placed.items()}
    days = {f"Day {day + 1}": (FIELDS[day], []) for day in range(2)}
    figures = {
        "days": maps_figure(days, "RdBu_r", "Anomaly"),
        "maps": maps_figure(error_maps, "YlOrRd", "Error"),
        "counts": curves_figure(COUNTS, by_count, "Number of sensors"),
        "noise": curves_figure(NOISES, by_noise, "Sensor noise (standard deviation)"),
    }
    results = {
        "errors": {rule: scores[rule][SENSORS] for rule in COLOURS},
        "noisiest": {rule: by_noise[rule][-1] for rule in COLOURS},
        "enough": next(
            count
            for count in range(1, SENSORS + 1)
            if errors("Greedy", count)[0] <= scores["Grid"][SENSORS][0]
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, figure in figures.items():
            figure.savefig(Path(folder, f"{name}.pdf"))
        typst.compile(
            shutil.copy(HERE / "paper.typ", folder),
            output=HERE.parents[1] / "postdoc_lib" / "sample" / "paper.pdf",
            sys_inputs={"results": json.dumps(results)},
            ignore_system_fonts=True,
        )


if __name__ == "__main__":
    main()
