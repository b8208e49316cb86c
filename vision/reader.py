"""This is where a photo becomes cards: `read_cards` runs the whole pipeline.

    photo -> indices -+-> evidence -> fusion -> Reading
          -> faces ---+

An *index* is the rank and suit printed in a card's corner, and a *face* is its whole printed side.
Each kind has two networks: a *finder* proposes places, and a *classifier* reads a crop of each.
"""

from collections.abc import Sequence

import numpy as np

from scorer.cards import Card
from vision.evidence import Evidence
from vision.fusion.candidates import fuse
from vision.fusion.coverage import chance_of_more
from vision.fusion.decisions import Decision, Named, decide
from vision.fusion.settings import FusionSettings
from vision.image import affine
from vision.image.photo import Photo
from vision.image.quality import find_problems
from vision.networks import Networks
from vision.reading import Reading, SeenCard
from vision.search import Search
from vision.table.boxes import index_box, outline_with_index
from vision.table.edges import fit_to_edges
from vision.table.hands import find_starter
from vision.table.poses import estimate_poses

_MAX_RUNNERS_UP = 3
_HAND_AND_STARTER = 5  # A reading names a starter only when it has this many cards.


async def read_cards(
    networks: Networks,
    fusion: FusionSettings,
    photo: Photo,
    expect: int | None = None,
    known: Card | None = None,
) -> Reading:
    """Read the cards in a photo.

    `expect` is how many cards there should be, and `known` is one of them that need not be in the
    photo. This is a coroutine because a browser's networks can only be awaited.
    """
    search = Search(networks, photo.pixels)

    def decide_on(evidence: Evidence) -> Decision:
        candidates = fuse(evidence, fusion.linker, fusion.weigher, fusion.judge)
        more = chance_of_more(fusion.auditor, candidates, search.face_map)
        return decide(candidates, more, fusion.thresholds, expect, known)

    evidence = await search.first_look()
    decision = decide_on(evidence)
    # The next frame of a live camera may settle a doubt, but it will not make small cards larger.
    is_settled = photo.is_live_frame or (decision.cards and decision.sure)
    if search.cards_are_small or not is_settled:
        evidence = await search.closer_look()
        decision = decide_on(evidence)

    seen = _to_seen_cards([*decision.cards, *decision.maybe], evidence, search, photo)
    cards, maybe = seen[: len(decision.cards)], seen[len(decision.cards) :]
    starter = find_starter(cards) if len(cards) == _HAND_AND_STARTER else None
    problems = _list_problems(decision, evidence, search, photo)
    return Reading(
        cards=tuple(sorted(cards, key=lambda card: card.pose.centre.real)),
        maybe=tuple(maybe),
        starter=starter.card if starter else None,
        sure=decision.sure and not problems,
        width=photo.width,
        height=photo.height,
        problems=tuple(problems),
        unnamed_faces=decision.unnamed_count,
    )


def _list_problems(
    decision: Decision, evidence: Evidence, search: Search, photo: Photo
) -> list[str]:
    """Return the words for `Reading.problems`."""
    named = [*decision.cards, *decision.maybe]
    problems = ["repeated"] if any(each.is_repeat and not each.faint for each in named) else []
    if not decision.sure or not decision.cards:
        witnesses = evidence[[row for each in named for row in each.candidate.witnesses]]
        index_sizes = affine.size(witnesses.patches[~witnesses.is_face])
        # With no card in view, the brightest thing may be a cloth that is of one strong colour.
        white = search.white if named else np.full(3, search.white.max())
        papers = np.vstack([white, witnesses.paper_colours])
        problems += find_problems(search.pyramid, papers, index_sizes, photo.is_live_frame)
    return [*problems, "unread"] if decision.unnamed_count else problems


def _to_seen_cards(
    named: Sequence[Named], evidence: Evidence, search: Search, photo: Photo
) -> list[SeenCard]:
    """Convert named candidates to the plain values that a `Reading` holds."""
    if not named:
        return []
    witnesses = [evidence[each.candidate.witnesses] for each in named]
    corners = np.array([each.candidate.outline for each in named])
    corners = np.array(list(map(outline_with_index, corners, witnesses)))
    corners = fit_to_edges(search.pyramid, corners) * photo.scale
    return [
        SeenCard(
            card=each.card,
            confidence=each.confidence,
            box=index_box(each.card, own, photo),
            runners_up=each.runners_up[:_MAX_RUNNERS_UP],
            rivals=each.rivals,
            faint=each.faint,
            rank_hidden=each.rank_hidden,
            pose=pose,
            outline=tuple((round(x), round(y)) for x, y in outline.tolist()),
        )
        for each, own, outline, pose in zip(
            named, witnesses, corners, estimate_poses(corners), strict=True
        )
    ]
