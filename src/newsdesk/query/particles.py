"""Arabic and Hebrew join "the", "and", "in" and the like to the front of a word.

As with plurals, queries are widened and the index is left alone.
"""

import re
from collections.abc import Iterator

from newsdesk.query.tokens import tokenise

_ARABIC, _HEBREW = re.compile("[ء-ي]{2,}"), re.compile("[א-ת]{2,}")
_PERSIAN_OR_URDU = re.compile("[پچژگکیٹڈڑںھہے]")
_HAMZA = re.compile(r"\W*[أإآ]")  # folding makes the start of ألمانيا look like the article
_WITH_ARTICLE = "ال وال فال بال كال لل وبال وكال ولل فبال فلل ה וה שה מה ומה כשה וכשה ושה שמה"
_WITHOUT_ARTICLE = "و ف ب ك ل وب ول ו ב ל מ ש כ וב ול ומ וכ וש שב של שמ כש וכש"
_SWALLOW_THE_ARTICLE = ("ב", "ל", "וב", "ול", "שב")  # in Hebrew, "in the" is written as "in"
_SHORTEST_STEM = 3  # one letter before a shorter word mostly makes another word: حر, بحر
_LONGEST_DEFINITE_TAIL = 3
# Common words whose own first letter looks like a particle before another word.
_WHOLE_WORDS = frozenset(
    tokenise("""
    بعيد وعيد وحدة وزير وزارة وسام وقود وصول وجود وفاة وكالة ولاية وسيط وثيقة وصية وفرة وسائل ورقة
    فساد فريق فرصة فرقة فترة فكرة فقرة فصول فنان فلاح فراغ فرار فضاء فرنسا فلسطين كتاب كريم كبير
    كثير كلام كمال كفاح كلية كلمة كامل كوكب كحول كتلة كساد بريد بحوث بحار بحرية بلاد بطالة بديل بركة
    بطولة برامج بيان بناء بشرة بسيط بداية بنوك بلدة بقرة بحيرة بعثة لبنان لجنة لجان لقاء لعبة لسان
    لاعب لحوم لحظة لباس
    מספר משטר משטרה מחשב משפט מחקר מדבר מקום משחק מלחמה מכתב מפעל מגדל מסחר משבר מטבע מנהל מבחן
    מדינה מחיר משרד מרכז מבצע מסמך משקל מקרה מלון מטוס מטרה מנהיג מפלגה משפחה מערב מזרח מצרים מסעדה
    מדען מוסד מועד מחלה מסוק מכונה משמר מקלט מפגש מעבר מעצר מאמר מוצר מושב מרחב מרחק משלוח מקור
    שלום שירה שוטר שבוע שכונה שמירה שליח שליט שלטון שמים שחור שיטה שביתה שאלה שופט שיעור
    ברית בריאות בחירות בחירה ביטוח ביטחון בוקר בעיה ברזל בדיקה ביקור בשורה לבנון לוחם לימוד לשון
    כביש כדור כנסת כלכלה כוכב כתבה כרטיס כבוד הסכם הודו הגנה הצעה הסבר הסדר הרוג השקעה ועדה ועידה
    """)
)


def particle_forms(tokens: tuple[str, ...], typed: str, exact: bool) -> Iterator[tuple[str, ...]]:
    """The other ways in which the words are written. An exact query keeps its own article."""
    marker, underscore, first = tokens[0].rpartition("_")
    if _PERSIAN_OR_URDU.search(typed) or not (article := _article_for(first)):
        return
    may_have_article = not _HAMZA.match(typed) and first not in _WHOLE_WORDS
    for word in _word_forms(first, article, may_have_article, exact):
        for tail in _tails(tokens[1:], article):
            yield (marker + underscore + word, *tail)


def _article_for(word: str) -> str:
    return "ال" if _ARABIC.fullmatch(word) else "ה" if _HEBREW.fullmatch(word) else ""


def _word_forms(word: str, article: str, may_have_article: bool, exact: bool) -> list[str]:
    definite = [p for p in _WITH_ARTICLE.split() if _article_for(p + word)]
    indefinite = [p for p in _WITHOUT_ARTICLE.split() if _article_for(p + word)]
    stem = word.removeprefix(article) if may_have_article else word
    if stem == word or len(stem) < 2:
        forms = [p + word for p in definite + (indefinite if len(word) >= _SHORTEST_STEM else [])]
    else:
        # The letters may be the word's own, as in التزام, so it is also tried whole.
        forms = [p + stem for p in definite] + [p + word for p in definite + indefinite]
        if len(stem) >= _SHORTEST_STEM:
            bare = indefinite if article == "ال" else ["ו"]
            forms += [p + stem for p in indefinite if p in _SWALLOW_THE_ARTICLE]
            forms += [] if exact else [stem, *(p + stem for p in bare)]
    return [word, *(form for form in forms if form not in _WHOLE_WORDS)]


def _tails(words: tuple[str, ...], article: str) -> Iterator[tuple[str, ...]]:
    """A definite phrase has the article on its last words: بنك مركزي, البنك المركزي."""
    yield words
    for count in range(1, min(len(words), _LONGEST_DEFINITE_TAIL) + 1):
        last = (
            article + word if _article_for(word) and not word.startswith(article) else word
            for word in words[-count:]
        )
        yield (*words[:-count], *last)
