"""Matches a solver's symptoms with those of the known mistakes. No hint beats a wrong hint."""

from collections.abc import Sequence

from grader.course.bank import Fingerprint
from grader.result import Diagnosis

from .symptoms import OK, ROUTE

ENOUGH = 0.78  # of the mazes on which the solver or the mistake fails
LEAD = 1.5  # any other mistake must leave this many times as much unexplained


def diagnose(symptoms: Sequence[str], fingerprints: Sequence[Fingerprint]) -> Diagnosis | None:
    # The order of neighbours is the diagnosis only when nothing else is wrong.
    is_about_order = _only_routes(symptoms)
    if is_about_order:
        fingerprints = [each for each in fingerprints if _only_routes(each.symptoms.split())]
    else:
        symptoms = [OK if each.startswith(ROUTE) else each for each in symptoms]
    best: dict[Diagnosis, float] = {}
    for fingerprint in fingerprints:
        diagnosis = Diagnosis(fingerprint.mistake, fingerprint.hint)
        agreement = _agreement(symptoms, fingerprint.symptoms.split(), is_about_order)
        best[diagnosis] = max(agreement, best.get(diagnosis, 0))
    ranked = sorted(best, key=best.__getitem__, reverse=True)
    first, second, *_ = [*(best[each] for each in ranked), 0, 0]
    is_clear = 1 - second > LEAD * (1 - first)
    return ranked[0] if first >= (1 if is_about_order else ENOUGH) and is_clear else None


def _only_routes(symptoms: Sequence[str]) -> bool:
    return all(each == OK or (each.startswith(ROUTE) and "|" not in each) for each in symptoms)


def _agreement(symptoms: Sequence[str], known: Sequence[str], is_about_order: bool) -> float:
    informative = explained = 0
    for symptom, options in zip(symptoms, known):
        if symptom == options:
            informative += symptom != OK
            explained += symptom != OK
            continue
        is_expected = symptom in options.split("|")
        if symptom == OK and (is_expected or (ROUTE in options and not is_about_order)):
            continue
        informative += 1
        explained += is_expected
    return explained / informative if informative else 0
