"""Counts and sorts what a trial found."""

from verify.studies.rerun.judging.spots import Spot
from verify.studies.rerun.judging.trial import Trial
from verify.studies.rerun.judging.watch import Watch


def reported_spots(watches: list[Watch], trial: Trial) -> dict[Watch, list[Spot]]:
    """A table's figure is reported once, though its text and its HTML both hold it."""
    reported = {}
    in_text: set[object] = set()
    for watch in watches:
        keys = {
            spot: (watch.expectation.cell, spot.stored, spot.standing)
            for spot in trial.spots[watch]
        }
        if watch.expectation.html:
            reported[watch] = [spot for spot in keys if keys[spot] not in in_text]
        else:
            reported[watch] = list(keys)
            in_text.update(keys.values())
    return reported


def equal_figures(watches: list[Watch], trial: Trial) -> int:
    equal = 0
    with_text = {
        watch.expectation.cell for watch in watches if watch.compared and not watch.expectation.html
    }
    for watch in watches:
        if watch.expectation.html and watch.expectation.cell in with_text:
            continue
        unequal = [
            spot for spot in trial.spots[watch] if spot.standing not in ("fragile", "machine")
        ]
        # Where a line's words are in doubt, none of its figures counts.
        doubted = {id(spot.row) for spot in unequal if spot.kind == "text"}
        equal += sum(len(row.figures) for row in watch.compared if id(row) not in doubted)
        equal -= sum(spot.kind == "figure" and id(spot.row) not in doubted for spot in unequal)
    return equal


def compares_something(watches: list[Watch]) -> bool:
    """Words alone are enough, unless `...` hides every figure."""
    compared = [row for watch in watches for row in watch.compared]
    if any(row.figures for row in compared):
        return True
    hides_figures = any(row.figures for watch in watches for row in watch.hidden)
    return any(row.words for row in compared) and not hides_figures
