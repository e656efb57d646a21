"""Closed classes of words: those that say nothing of a subject, and forms that no stemmer can join."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENGLISH = _words(
    """a an the this that these those some any each every all both either neither no not nor other another such own same
    i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself it its
    itself they them their theirs themselves what which who whom whose when where why how am is are was were be been
    being have has had having do does did doing done will would shall should can could may might must ought and or but
    if because as while although though so than then of at by for with about against between into through during before
    after above below to from up down in out on off over under upon again further once here there very too just also
    only ever more most much many s t d ll m re ve don didn doesn isn wasn aren weren hasn haven hadn wouldn couldn
    shouldn anything something happen happens happened"""
)
# Less those that are also English words of substance: die, met, van, men, door, want, hoe, ben.
DUTCH = _words(
    """de het een ik jij je hij zij ze wij jullie mij mijn jouw zijn haar ons onze hun hem dit dat deze wat wie waar
    wanneer waarom welke welk heb hebt heeft hebben hadden bent waren wordt worden werd zal zou kan kunnen moet en maar
    omdat als dus ook nog niet geen wel te op aan bij naar uit voor na om tot er hier daar toen zich deed gedaan
    gebeurde gebeurd"""
)
ARABIC = _words(
    """في من الى إلى على عن مع هذا هذه ذلك التي الذي ما ماذا متى اين أين كيف هل انا أنا هو هي نحن كان كانت و او أو ان أن
    لا لم قد"""
)
FUNCTION_WORDS = ENGLISH | DUTCH | ARABIC

FIRST_PERSON = _words("i we us ik wij")

# What kind of item an agenda holds, and what stands around a name. Neither says what the item is about.
AGENDA_WORDS = _words(
    """meeting meet call phone video zoom chat sync catch appointment visit breakfast brunch lunch dinner coffee drinks
    session webinar seminar workshop class event reminder invitation invite update review check daily weekly monthly
    quarterly annual fw fwd hi hello dear thanks regards please afspraak overleg vergadering bellen met mr mrs ms miss
    dr prof sir lady lord ltd inc llc plc co gmbh bv nv"""
)

# How an entry says that something is no longer as it was.
CHANGE_WORDS = _words(
    """moved relocated switched changed replaced swapped traded upgraded quit resigned retired stopped cancelled
    canceled sold joined promoted transferred renamed divorced postponed rescheduled raised lowered nowadays anymore
    verhuisd gestopt overgestapt veranderd gewijzigd vervangen verkocht opgezegd voortaan"""
)
CHANGE_PHRASES = re.compile(
    r"\b(?:no longer|from now on|these days|(?:is|am|are|[a-z]'m) now|now (?:live|work)s?|started (?:a new|at|\w+ing)"
    r"|(?:my|our) new|gave up|niet meer)\b",
    re.IGNORECASE,
)
# The verbs that bring a state about or end it: who moved to York lives there.
CAUSES = {
    state: causes.split()
    for states, causes in {
        "live home address": "move relocate",
        "work job employer": "join hire resign promote retire",
        "own": "buy sell",
        "owe": "borrow lend",
    }.items()
    for state in states.split()
}
# How a question says that it is about the past.
PAST_WORDS = _words(
    """did was were had used before ago previous previously former formerly old first earlier originally would might
    vroeger waren hadden vorige"""
)

BASE_FORMS = {
    form: group.split("/")[0]
    for group in _words(
        """become/became begin/began/begun bite/bitten blow/blew/blown break/broke/broken bring/brought build/built
        burn/burnt buy/bought catch/caught choose/chose/chosen come/came deal/dealt dig/dug draw/drew/drawn dream/dreamt
        drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
        fly/flew/flown forget/forgot/forgotten forgive/forgave/forgiven freeze/froze/frozen get/got/gotten
        give/gave/given go/went/gone/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held keep/kept
        know/knew/known lead/led learn/learnt leave/left lend/lent lose/lost make/made mean/meant meet/met pay/paid
        repay/repaid ride/rode/ridden ring/rang/rung run/ran say/said see/saw/seen seek/sought sell/sold send/sent
        shake/shook/shaken shoot/shot show/shown sing/sang/sung sink/sank/sunk sit/sat sleep/slept speak/spoke/spoken
        spend/spent stand/stood steal/stole/stolen stick/stuck sting/stung strike/struck swear/swore/sworn
        swim/swam/swum take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown
        understand/understood wake/woke/woken wear/wore/worn win/won write/wrote/written child/children foot/feet
        tooth/teeth mouse/mice man/men woman/women wife/wives knife/knives shelf/shelves"""
    )
    for form in group.split("/")[1:]
}
