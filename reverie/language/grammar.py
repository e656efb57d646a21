"""The small closed classes of words that the rules lean on. They are English, with a little of its neighbours."""

from typing import Literal

Gender = Literal["she", "he"]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(words: frozenset[str]) -> str:
    """A pattern for one of `words`, longest first."""
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


MINE = word_set("my our mijn onze mein meine meinem meiner meinen mon mi")
THEIRS = word_set("his her their your whose")
ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | MINE | THEIRS | word_set("this these those some any no every each another its")
PRONOUNS: dict[Gender, frozenset[str]] = {
    "she": word_set("she her hers herself zij haar 她"),
    "he": word_set("he him his himself hij 他"),
}
SUBJECTS = word_set("i you he she it we they there who")
PREPOSITIONS = word_set(
    "about above across after against along among around at before behind below beside between by down during for "
    "from in inside into near of off on onto out outside over past since through till to toward towards under until "
    "up upon with within without"
)
AUXILIARIES = word_set(
    "am is are was were be been being have has had having do does did will would shall should can could may might must"
)
FOREIGN = word_set(
    "de het een en ik je wij hij zij ze van op te voor naar niet dat der das und ich ein eine mit "
    "le la les et un une el los las y"
)
FUNCTION_WORDS = (
    DETERMINERS
    | SUBJECTS
    | PREPOSITIONS
    | AUXILIARIES
    | word_set(
        "me him us them mine myself himself herself ourselves themselves that which whom what when where why how and "
        "or but so nor if then than as because while though although not yes all both very too also just only again "
        "here now ever never more most much many such own same other everything anything something nothing stuff "
        "thing things ok okay oh im ive dont didnt cant s t d m ll ve re don didn isn wasn doesn couldn wouldn hasn"
    )
    | FOREIGN
)

TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(word_set("mr sir lord king duke earl prince uncle grandpa father dhr herr monsieur"), "he"),
    **dict.fromkeys(word_set("mrs ms miss madam lady dame queen duchess princess aunt auntie aunty grandma"), "she"),
    **dict.fromkeys(word_set("mevrouw frau madame mme tante"), "she"),
    **dict.fromkeys(word_set("dr doctor dokter prof professor mx captain capt colonel col major sergeant"), None),
    **dict.fromkeys(word_set("rev reverend pastor rabbi imam bishop coach nurse judge officer"), None),
}
CAPITALISED = r"(?:[OD]['’])?\p{Lu}[\p{L}\p{M}]+(?:-\p{Lu}[\p{L}\p{M}]+)*\b"
NAME_PARTICLES = word_set("de der den van von ter ten da di del della dos du la le al el bin ibn")

# Given names that are also everyday English words, in which a capital at the start of a sentence proves nothing.
WORDS_THAT_ARE_NAMES = word_set(
    "amber angel april art ash august autumn barb basil bay bill bob brook buck bud buddy candy carol chance charity "
    "chase cherry chip chuck clay cliff coral crystal daisy dale dash dawn dean destiny dick dolly don dot drew duke "
    "earl eve faith fern flint forest frank gene ginger glen grace grant guy harmony harry hazel heath heather holly "
    "honey hope hunter iris ivy jack jade jay jean jimmy joy june kit lance lane lily mark marina mason matt max may "
    "melody mike miles misty nick olive opal page pat patience pearl peg penny pierce pip poppy rain ray reed rich "
    "river rob robin rocky rod rose rosemary ruby rusty sage sally sandy scarlet scout sky skip sue summer sunny "
    "lee tab terry victor violet wade ward will willow winter woody wren"
)

# What a person does, or has done to them: a word beside one of these is likely to be a name.
DONE_TO_SOMEONE = word_set(
    "met meet meeting told tell telling asked ask texted text emailed phoned rang called visited visit visiting "
    "invited thanked hugged kissed married dating dear messaged"
)
DONE_BY_SOMEONE = word_set(
    "said says told tells asked asks called calls texted texts rang phoned emailed messaged wrote thinks thought wants "
    "wanted knows knew loves likes hates laughed cried smiled replied agreed promised suggested insisted visited "
    "brought bought gave lent cooked baked drove invited moved married proposed phones emails "
    "shouted yelled screamed complained explained apologised apologized admitted refused offered decided forgot "
    "remembered reckons mentioned joked nodded shrugged hugged kissed ate drank slept booked borrowed"
)
