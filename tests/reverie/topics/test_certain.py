"""A certain match is erased by `--yes` unseen, so it is never wrong; and it misses no plain mention."""

import unicodedata

import pytest

MENTIONS = {
    "Zoë": [
        "ZOE rang.",
        "saw zoe",
        "Zoë’s bike is red.",
        "It was Zoe's.",
        unicodedata.normalize("NFD", "Tea with Zoë and Léa."),
        "Thanks @zoë!",
        "#zoe",
        "#TeamZoe won.",
        "A Zoë-shaped hole.",
        "The anti-Zoë camp.",
        "(Zoë)",
        "**Zoë**",
        "_Zoë_",
        "[[Zoë]]",
        "Sam/Zoë at six.",
        "Write to zoe@example.org today.",
        "Ｚｏｅ came.",
        "Zo\u00adë came.",
        "Wait… Zoë came.",
        "今天Zoe来了。",
        "Le vélo d’Zoë.",
    ],
    "Will": [
        "Lunch with Will.",
        "Will is late.",
        "Will’s late.",
        "Will and I ran.",
        "Will always forgets.",
        "Will will come.",
        "Will, my cousin, came.",
        "Will Turner came by.",
        "Will texted?",
        "Will can't swim.",
        "Will hurt his knee.",
        "Will lives here.",
        "Will'll come.",
        "I hope Will can come.",
        "will said no",
        "dinner with will",
        "i miss will's laugh",
        "Ask @will.",
        "WILL CALLED AGAIN",
    ],
    "May": ["May said no.", "Tea with May.", "I saw May yesterday.", "Auntie May is here.", "May's husband is ill."],
    "Rose": ["Rose came over.", "I gave Rose a lift.", "Rose and Ben are engaged."],
    "Grace": ["Grace was late.", "Grace has flu."],
    "April": ["April moved out.", "Talked to April.", "April is my dentist.", "April left her keys."],
    "mark": ["Told Mark everything."],
    "Deb": ["Deb. and I talked.", "With Deb., poor girl.", "Deb.’s room.", "saw deb", "DEB!"],
    "Jean-Luc": ["Jean Luc rang.", "jean‑luc rang", "#JeanLuc"],
    "O'Brien": ["Met O’Brien.", "Met OBrien."],
    "OBrien": ["Met O’Brien."],
    "Søren Weiß": ["SOREN WEISS called.", "Søren\u00a0Weiß called."],
    "Ipek": ["İpek geldi.", "İPEK"],
    "Σοφία": ["Η ΣΟΦΙΑ ήρθε."],
    "Наташа": ["Звонила НАТАША."],
    "小林": ["今天和小林吃饭。", "小林さんに会った。"],
    "癌症": ["他得了癌症吗？"],
    "アンナ": ["アンナと映画を見た。", "ｱﾝﾅと会った。"],
    "민수": ["민수가 왔다."],
    "مريم": ["قابلت مريم اليوم.", "ذهبت أنا ومريم.", "هذا لِمَرْيَمَ."],
    "أحمد": ["اتصل احمد."],
    "सीता": ["आज सीता आई।"],
    "NL91 ABNA 0417 1643 00": ["Pay NL91ABNA0417164300.", "nl91-abna-0417-1643-00", "IBAN:NL91 ABNA0417 164300"],
    "5550142": ["Call 555-0142.", "Call (555) 01 42.", "Call 555.0142 today.", "电话5550142。"],
    "inv 2026 0042": ["Sent INV-2026-0042."],
    "7xk41q": ["The code is 7XK 41Q."],
    "sam@example.org": ["Mail SAM@example.org."],
    "migraine": ["Two migraines this week."],
    "Therapy": ["Went to therapy."],
    "MS": ["It is MS."],
    "my wife": ["My wife is away.", "For my dear wife.", "My wife’s mother came."],
    "Lena": ["Lenas Mutter kommt."],
    "🦄": ["A 🦄 day."],
    "C++": ["I gave up on C++ today."],
}
LOOKALIKES = {
    "Ann": ["Anna rang.", "The annual report.", "Joann rang.", "Ann-Marie rang.", "Hannah’s plan.", "#annual"],
    "Will": [
        "I will go.",
        "Will it rain?",
        "Will call tomorrow.",
        "Will do.",
        "Will Sam come?",
        "Will have to see.",
        "Will definitely go.",
        "Made a will.",
        "Against his will.",
        "William came.",
        "Free will is a myth.",
        "Where there is will there is a way.",
        "the will's terms are odd",
        "my sister will visit",
        "my boss will probably say no",
        "I WILL NOT GO",
        "Signed my Last Will and Testament.",
        "Watched Good Will Hunting.",
        "Will power is overrated.",
        "Will things improve?",
        "Will prices rise",
        "Did it with will power alone.",
    ],
    "May": [
        "We may go.",
        "May I come?",
        "It opens in May.",
        "Due 3 May.",
        "On May 3rd we left.",
        "May was wet.",
        "April and May were wet.",
        "May the best one win.",
        "Maybe not.",
        "Booked for May.",
        "A cold May morning.",
        "It is May already.",
    ],
    "Rose": ["Rose at six.", "Prices rose.", "A rose for her.", "The sun rose and I got up.", "Drank rosé."],
    "Mark": ["Mark the date.", "It left a mark.", "Mark my words.", "The market was shut."],
    "Hope": ["Hope you are well.", "Hope is thin.", "I hope so.", "Hope Sam comes.", "Full of hope."],
    "Bill": ["Paid the bill.", "Bill came to forty euros.", "The gas bill arrived."],
    "Don": ["I don't know.", "Don’t go."],
    "Deb": ["In debt again.", "A long debate.", "Debbie rang.", "Deborah rang."],
    "Robert": ["Mr. Roberts rang."],
    "York": ["Flew to New York."],
    "Grace": ["We said grace.", "Grace period ends Friday."],
    "Neil": ["Met O’Neil."],
    "Mr. Hall": ["Mrs. Hall came.", "Painted the hall."],
    "MS": ["Ms Jones came.", "It took 30 ms."],
    "my wife": ["His wife came.", "Joost’s wife came.", "My ex-wife rang.", "The midwife came.", "My friend's wife."],
    "my brother": ["My brother-in-law came."],
    "my diagnosis": ["Her diagnosis came."],
    "アン": ["アンケートに答えた。"],
    "林": ["森林很大。"],
    "京都": ["東京都に住んでいる。"],
    "민수": ["민숙이 왔다."],
    "علي": ["الكتاب على الطاولة.", "السلام عليكم."],
    "सीता": ["सीताफल खाया।"],
    "4471": ["It cost 44.71 euros.", "Ticket 944712."],
    "INV-2026-004": ["Sent INV-2026-0042."],
    "C++": ["Took vitamin C."],
}


def pairs(table):
    return [(about, text) for about, texts in table.items() for text in texts]


@pytest.mark.parametrize(("about", "text"), pairs(MENTIONS))
def test_a_mention_is_certain(preview, about, text):
    assert any(preview(about, text).values())


@pytest.mark.parametrize(("about", "text"), pairs(LOOKALIKES))
def test_a_lookalike_is_never_certain(preview, about, text):
    assert not preview(about, f"Had lunch with {about} today.", text, days=60).get(text)


def test_a_word_that_names_a_pet_is_certain_only_as_the_name(preview):
    found = preview("Pepper", "Our dog Pepper is ill.", "Pepper slept.", "Added the pepper late.", "Out of pepper.")

    assert [text for text, certain in found.items() if certain] == ["Our dog Pepper is ill.", "Pepper slept."]
    assert len(found) == 4


def test_a_name_that_may_be_a_word_is_still_offered(preview):
    assert preview("Hope", "Met Hope.", "Hope is thin.", days=60) == {"Met Hope.": True, "Hope is thin.": False}


def test_the_word_is_offered_too_when_the_topic_has_no_capital(preview):
    assert preview("bill", "Met Bill.", "Paid the bill.") == {"Met Bill.": True, "Paid the bill.": False}


def test_only_the_sentences_that_mention_it_are_covered(preview):
    assert preview("Priya", "Rain all day. Priya came by! Early night.") == {"Priya came by!": True}
