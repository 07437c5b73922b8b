"""Draw the README's picture from the leaderboard's shipped results.

    python docs/images/draw_gains.py

It fits no model, but needs the suite's data sets, which are downloaded once.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib.figure import Figure

import alr
from alr.report.plotting import render
from alr.report.style import BLACK, BLUE, SKY

GAIN = "On confirming sets"
OTHER_MODELS = {
    "RS with forest": "Random rows, random forest",
    "BoTorch-IVR with botorch": "BoTorch's rows and model",
}
SAME_MODEL = {
    "RS with gp": "Random rows, alr's model",
    "BoTorch-IVR with gp": "BoTorch's rows, alr's model",
}


def draw(table):
    """The defaults' gain over four well-known pairs, and over the one that comes closest."""
    closest = table[GAIN].idxmin()
    names = (
        OTHER_MODELS
        | SAME_MODEL
        | {closest: f"Closest rival: {closest.split()[0]}'s rows,\nalr's model"}
    )
    shown = table.loc[list(names)]
    figure = Figure((4.4, 1.85), layout="constrained")
    axes = figure.subplots()
    colours = [BLUE if pair in OTHER_MODELS else SKY for pair in names]
    axes.barh(list(names.values()), shown[GAIN], height=0.62, color=colours)
    low, high = shown[f"{GAIN} low"], shown[f"{GAIN} high"]
    axes.hlines(range(len(shown)), low, high, color=BLACK, linewidth=0.8)
    for row, (gain, end) in enumerate(zip(shown[GAIN], high, strict=True)):
        axes.text(end + 0.4, row, f"{gain:.1f}%", va="center", fontsize=7)
    axes.axvline(0, color=BLACK, linewidth=0.6)
    axes.invert_yaxis()
    axes.set_xlim(right=high.max() + 3.5)
    axes.spines["left"].set_visible(False)
    axes.tick_params("y", length=0)
    axes.set_xlabel("Percent, with 95% intervals, on 20 data sets", fontsize=7)
    figure.suptitle("How much less error alr has than ...", x=0.01, ha="left", fontsize=9)
    return figure


def main():
    with TemporaryDirectory() as folder:
        run = alr.run("study=suite", "report=false", out=folder)
        table = run.tables["head-to-head"].set_index("Against")
    Path(__file__).with_name("gains.png").write_bytes(render(partial(draw, table))["png"])


if __name__ == "__main__":
    main()
