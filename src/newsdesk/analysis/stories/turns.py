"""English words for the turns that a story takes. The words of one line report the same turn.

Two headlines on one story can share nearly all their words, and a model then rates them as alike,
even if one says that talks open and the other that they collapse.
"""

import re
from functools import lru_cache
from typing import NamedTuple

_TURNS = """
begin, began, begun, start, open, launch, kick off, meet, met, hold, held, host, under way
walk out, pull out, storm out, withdraw, withdrew, boycott, abandon, leave
collapse, break down, broke down, break off, broke off, fail, stall, deadlock
end, wrap up, conclude, finish, adjourn
suspend, halt, pause, freeze, froze, postpone, delay, cancel, call off, scrap, stop
resume, reopen, restart, restore, reinstate
close, closure, shut, block, blockade, seal
agree, agreement, reach, sign, settle, accept, clinch, breakthrough
ceasefire, truce
reject, refuse, deny, denied, denies, dismiss, veto, rule out, overturn, strike down, struck down
approve, pass, adopt, ratify, ratifies, clear, uphold, upheld
ban, outlaw, sanction, expel, deport
threaten, warn, ultimatum
condemn, denounce, slam, criticise, criticize
apologise, apologize, apology, admit, confess
attack, strike, struck, hit, bomb, shell, raid, hammer, shot, shoot
kill, die, dying, dead, death, assassinate
invade, invasion, seize, capture
explode, explosion, blast, erupt
retaliate, retaliation
deploy, mobilise, mobilize, drill, exercise
evacuate, evacuation, flee, fled
emergency, curfew, martial law, coup
rescue, found, survive, recover
missing, vanish, disappear, kidnap, abduct
arrest, detain, custody
charge, indict, prosecute, sue, lawsuit
investigate, investigation, probe, inquiry
convict, guilty
acquit, pardon, drop
sentence, jail, imprison
release, free
appeal
fine
resign, resignation, quit, step down
oust, remove, impeach, impeachment, sack, fire, topple, overthrow, dissolve
appoint, name, nominate, elect, sworn, swear, oath, inaugurate
win, won, victory, triumph, beat
lose, lost, concede, defeat
buy, bought, acquire, takeover, merge, merger, sell, sold
bankrupt, bankruptcy, default, insolvent
recall
rise, rose, raise, hike, climb, jump, surge, soar, double
fall, fell, cut, slash, plunge, tumble, slump, crash
"""
_NEGATIONS = frozenset({"not", "never", "won't"})
_NOT_YET = frozenset({"to", "may", "might", "could", "will", "would", "should", "must"})
_DECIDING = frozenset({"vote", "votes", "voted"})  # "votes to impeach" has done it
# After the main verb, these begin the background of a headline.
_BACKGROUND = frozenset(
    {"as", "after", "amid", "over", "ahead", "despite", "following", "while", "during"}
    | {"in", "on", "at", "for", "with"}
)


class Turns(NamedTuple):
    """Each turn goes by the first word of its line."""

    reported: frozenset[str]  # the news itself
    named: frozenset[str]  # with its background


def _forms(verb: str) -> set[str]:
    head, space, rest = verb.partition(" ")
    stems = head, head.removesuffix("e"), head + head[-1]
    forms = {
        head,
        f"{head}s",
        f"{head}es",
        *(stem + end for stem in stems for end in ("ed", "ing")),
    }
    return {form + space + rest for form in forms}


_TURN_OF = {
    form: line.partition(",")[0]
    for line in _TURNS.strip().splitlines()
    for verb in line.split(", ")
    for form in _forms(verb)
}


@lru_cache(maxsize=2**12)
def turns_in(title: str) -> Turns:
    words = re.findall(r"[a-z]+(?:'t)?", title.lower().replace("’", "'"))
    reported: set[str] = set()
    named: set[str] = set()
    is_background = False
    padded = ["", "", *words, ""]
    for earlier, before, word, after in zip(*(padded[n:] for n in range(4)), strict=False):
        is_background |= bool(reported) and word in _BACKGROUND
        if turn := _TURN_OF.get(f"{word} {after}") or _TURN_OF.get(word):
            if before in _NEGATIONS:
                turn = f"not {turn}"
            elif (
                not _NOT_YET.isdisjoint([before, earlier * (before == "be")])
                and earlier not in _DECIDING
            ):
                turn = f"may {turn}"
            named.add(turn)
            reported.update(() if is_background else [turn])
    return Turns(frozenset(reported), frozenset(named))
