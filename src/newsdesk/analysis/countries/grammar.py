"""How each language bends a name: particles + the name or its stem + an ending."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from newsdesk.analysis.countries.gazetteer import fold

_ENDINGS = {
    "ru uk be": """а я у ю е и ы і ї о ь ом ем ам ям ой ей ай ою ею єю аю ов ів аў ах ях ами ями амі
        ых ым ыми их им ими ую ої ій ии ію ію иеи""",
    "bg mk": "а ия ите ата ото",
    "sr hr bs sl": "a e i u o om em oj ih im ima ama ah а е и у ом ој их им има ама",
    "pl cs sk": """a e i u y o ie ii ia em iem om ou ej iej ach ech ich ych ym ymi ami och owi ow
        ov""",
    "lt lv": "a e i u o as os es ai ei oje eje ose uose ija ijos ijoje oms am iai ioje",
    "fi": "n a ta na ssa sta lla lta lle ksi an en in on un hin issa ista ihin ille illa ien",
    "et": "s st sse l lt le ga ks i is ist ile iga",
    "hu": "t ot at et ba be ban ben bol ra re on en n rol nak nek val vel gal nal nel hoz tol ig",
    "de nl sv da nb lb af fy": "s",
    "is fo": "s i u ar ur um",
    "ro": "a ei iei ul ului lui lor",
    "sq": "a e i n ne se s ise ine it in ut un",
    "eu": "k n ko ra ren ri tik rekin ak etan etako en eko",
    "el": "α ας ης η ου ο ος ων ες",
    "az uz tk": "da de dan den ga a e ya ye ni nin ning in i un u la daki dagi də dən ə nın",
    "kk ky tt ba mn tg": """да де та те дан ден тан тен нан нен га ге ка ке ға қа ның нің дың дің
        тың нын дин дын ды ді ны ни мен дағы ын ийн д ад аас ээс тай ро и""",
    "hy": "ի ը ն ում ից ին ով յի յում յից յին",
    "ka": "ი ის ს ში მა მ ით იდან დან თან ზე სთან ისთვის სა ისა",
    "hi": "ी",
    "mr": """ने ला त मध्ये चा ची चे च्या वर कडून शी तील मधील ेत ेने ेला ेचा ेची ेचे ेच्या ेतील
        ात ाने ाला ाचा ाची ाचे ाच्या ातील""",
    "ne": "को का की मा ले लाई बाट सँग ी",
    "bn as": "র ের ে তে য় কে সহ ও ই েও েই েরও ি ী ীয় ত ৰ লৈ",
    "gu": "ના ની નું નો ને માં થી ે એ",
    "or": "ର ରେ କୁ ରୁ",
    "ta": """ில் ின் ை ுக்கு ிற்கு ும் ுடன் ிடம் ிலிருந்து
        வில் வின் வை வுக்கு விற்கு வும் வுடன் விடம் யில் யின் யை க்கு ிலும் விலும்""",
    "te": "లో కు కి ను ని తో పై లోని ్‌లో",
    "kn": "ದ ದಲ್ಲಿ ಕ್ಕೆ ವನ್ನು ದಿಂದ ನ ನಲ್ಲಿ ಗೆ ಯ ಯಲ್ಲಿ",
    "ml": "ിൽ ിലെ ിന്റെ ിന് ിനെ ും ിലേക്ക് യിൽ യിലെ യുടെ യ്ക്ക് യെ യും യിലേക്ക് യുമായി",
    "si": "ට ේ ෙන් යේ යට යෙන් වේ වට වෙන්",
    "ko": """은 는 이 가 을 를 의 에 와 과 도 로 으로 만 에서 에는 에도 에선 에서는
        에서도 에서의 와의 과의 로부터 으로부터 까지 보다 에게 인 군 산 측 발 행 정부""",
}
_PARTICLES = {"ar": "و ب ل ف ك وب ول", "he": "ו ב ל מ ש ה וב ול ומ שב של כש", "am": "የ በ ለ ከ"}
# The last consonant of a stem changes before some endings: Polska, Polsce; Kreikka, Kreikan.
_SOFTENINGS = {
    "pl cs sk": "k>c d>dz r>rz t>ci ec>cz ch>sz g>z",
    "uk be sr hr bs": "к>ц k>c",
    "fi": "kki>ki kka>ka tta>ta nti>nni mi>me lat>loi lat>tai ri>re",
    "ml": "ൻ>ന ൽ>ല ർ>റ ൾ>ള",
    "te mr": "ం>",
}
# In these the endings replace the name's last vowel. In the others they follow it.
_FUSING = "ru uk be bg mk sr hr bs sl pl cs sk lt lv is fo ro sq el ka mr ta ml si eu"
_LAST_SOUND = regex.compile(r"(?:[aeiouyаеиоуыьяіαηοა-აი\p{M}]|[аыо][яеи]|ie|[aoe]s|[οε]σ)$")
_SHORTEST_STEM = 3


class Grammar(NamedTuple):
    particles: tuple[str, ...]
    endings: frozenset[str]
    softenings: tuple[tuple[str, str], ...]
    fuses: bool

    def stems(self, word: str) -> set[str]:
        """What an ending may follow."""
        stems = {word}
        if self.fuses:
            stems |= {_LAST_SOUND.sub("", word), _LAST_SOUND.sub(lambda m: m[0][:-1], word)}
        stems |= {
            stem.removesuffix(old) + new
            for stem in stems
            for old, new in self.softenings
            if stem.endswith(old)
        }
        return {stem for stem in stems if stem == word or len(stem) >= _SHORTEST_STEM}

    def without_particles(self, word: str) -> Iterator[str]:
        yield word
        for particle in self.particles:
            if word.startswith(particle):
                rest = word.removeprefix(particle)
                yield rest
                if particle.endswith("ل") and rest.startswith("ل"):
                    yield "ا" + rest  # ل swallows the first letter of the article


@cache
def grammar_of(language: str) -> Grammar:
    def listed(table: dict[str, str]) -> list[str]:
        rows = (row for languages, row in table.items() if language in languages.split())
        return [fold(item) for row in rows for item in row.split()]

    changes = (change.partition(">") for change in listed(_SOFTENINGS))
    return Grammar(
        tuple(listed(_PARTICLES)),
        frozenset(listed(_ENDINGS)),
        tuple((old, new) for old, _, new in changes),
        language in _FUSING.split(),
    )
