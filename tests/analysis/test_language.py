import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis import language
from newsdesk.analysis.language import language_of
from newsdesk.ingest.feeds import parse_feed
from support import archive_members

# "The new bridge over the river opens tomorrow morning", give or take.
SENTENCES = {
    "ar": "سيتم افتتاح الجسر الجديد فوق النهر صباح الغد",
    "bg": "Новият мост над реката ще бъде открит утре сутринта",
    "cs": "Nový most přes řeku se otevře zítra ráno, řekl starosta města",
    "da": "Den nye bro over floden åbner i morgen tidlig, siger borgmesteren",
    "de": "Die neue Brücke über den Fluss wird morgen früh eröffnet",
    "el": "Η νέα γέφυρα πάνω από το ποτάμι ανοίγει αύριο το πρωί",
    "en": "The new bridge over the river opens tomorrow morning",
    "es": "El nuevo puente sobre el río se abrirá mañana por la mañana",
    "fi": "Uusi silta joen yli avataan huomenna aamulla, ja se on valmis",
    "fr": "Le nouveau pont sur la rivière ouvrira demain matin",
    "he": "הגשר החדש מעל הנהר ייפתח מחר בבוקר",
    "hi": "नदी पर बना नया पुल कल सुबह खुलेगा",
    "hu": "Az új hidat holnap reggel nyitják meg a folyó felett",
    "id": "Jembatan baru di atas sungai itu akan dibuka besok pagi",
    "it": "Il nuovo ponte sul fiume sarà aperto domani mattina",
    "ja": "川に架かる新しい橋は明日の朝に開通します",
    "ko": "강 위의 새 다리가 내일 아침에 개통됩니다",
    "nl": "De nieuwe brug over de rivier wordt morgenochtend geopend",
    "pl": "Nowy most na rzece zostanie otwarty już jutro, a nie w piątek",
    "pt": "A nova ponte sobre o rio será aberta amanhã de manhã",
    "ro": "Noul pod peste râu va fi deschis mâine dimineață",
    "ru": "Новый мост через реку откроется завтра утром",
    "sv": "Den nya bron över floden öppnar i morgon bitti",
    "th": "สะพานใหม่ข้ามแม่น้ำจะเปิดพรุ่งนี้เช้า",
    "tr": "Nehir üzerindeki yeni köprü yarın sabah açılacak",
    "uk": "Новий міст через річку відкриється завтра вранці",
    "vi": "Cây cầu mới bắc qua sông sẽ được khánh thành vào sáng mai",
    "zh": "河上的新桥将于明天早上开通",
}


@pytest.fixture(autouse=True, scope="module", params=["cld2", "langid"])
def detector(request):
    """Every test also runs as it would on a platform without CLD2."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "langid":
            patch.setattr(language, "pycld2", None)
        language_of("Load the model before any test is timed", "")
        yield


def test_languages_are_told_apart():
    found = [language_of(title, "") for title in SENTENCES.values()]
    if not language.pycld2:  # one sentence is too little for langid to tell Indonesian from Malay
        found = ["id" if code == "ms" else code for code in found]
    assert found == list(SENTENCES)


@pytest.mark.parametrize(
    ("title", "text", "declared", "expected"),
    [
        ("Merkel in Paris", "", "de", "de"),
        ("Istanbul Nightclub Attack", "", None, "en"),
        (SENTENCES["de"], "", "en", "de"),
        (SENTENCES["fr"], f"{SENTENCES['fr']} si le temps le permet.", "de", "fr"),
        ("", "", None, "en"),
    ],
)
def test_declaration_settles_only_what_the_text_leaves_open(title, text, declared, expected):
    assert language_of(title, text, declared) == expected


@given(st.text(st.characters()), st.text())
def test_any_text_gets_a_code(title, text):
    assert 2 <= len(language_of(title, text)) <= 3


def test_detection_alone_agrees_with_what_real_feeds_declare(test_data):
    feeds = map(parse_feed, archive_members(test_data / "feeds/corpus.tar.xz").values())
    entries = [entry for feed in feeds for entry in feed.entries if entry.language]
    assert sum(language_of(e.title, e.text) == e.language for e in entries) > 0.99 * len(entries)
