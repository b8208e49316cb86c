"""The taps that make and qualify a claim, on the count's tab and the play's."""

from dataclasses import replace

from scorer.muggins import parse_claim
from webapp.counting import Claim
from webapp.page.visit import Visit

CLAIM_TAPS = ("claim", "no-claim", "really-19", "muggins")


def claim_after_tap(claim: Claim, visit: Visit) -> Claim:
    match visit.tap:
        case ["claim"]:
            return Claim(parse_claim(visit.form.get("points", "")), claim.muggins)
        case ["no-claim"]:
            return Claim(muggins=claim.muggins)
        case ["really-19", ("0" | "1") as on]:
            return replace(claim, literal=on == "1")
        case ["muggins", ("0" | "1") as on]:
            visit.keep("muggins", on)
            return replace(claim, muggins=on == "1")
    raise visit.unknown_tap()


def under_setting(claim: Claim, visit: Visit) -> Claim:
    """A claim once made keeps the rule that it was judged by, so that its link shows the same."""
    if claim.points is None and visit.scripted:
        return replace(claim, muggins=visit.muggins)
    return claim


def claim_link(claim: Claim) -> dict[str, object]:
    return {
        "claim": claim.points,
        "really_19": claim.literal or None,
        "muggins": None if claim.muggins else False,
    }
