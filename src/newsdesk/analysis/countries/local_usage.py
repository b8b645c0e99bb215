"""How news in other languages names countries, where CLDR does not say."""

# CLDR has the formal name only: "United States", "Palestinian Territories".
EVERYDAY_NAMES = {
    "ar": "US أمريكا, US أميركا, GB بريطانيا, PS فلسطين, PS غزة, "
    "SA السعودية, AE الإمارات, SY سورية",
    "be": "US ЗША, RU РФ, GB Вялікабрытанія, PS Палесціна",
    "bg": "US САЩ, GB Великобритания, PS Палестина",
    "bn": "US যুক্তরাষ্ট্র, US আমেরিকা, GB ব্রিটেন, PS ফিলিস্তিন, PS গাজা, "
    "IL ইসরাইল, IL ইসরায়েল, MM মিয়ানমার, SA সৌদি, EG মিসর, GB ইংল্যান্ড",
    "de": "GB Großbritannien, PS Palästina, PS Gazastreifen, BY Weißrussland, HK Hongkong",
    "el": "US ΗΠΑ, GB Βρετανία, PS Παλαιστίνη",
    "es": "PS Palestina, GB Gran Bretaña, GB Inglaterra",
    "fa": "US آمریکا, GB انگلیس, PS فلسطین, PS غزه, SA عربستان, AE امارات",
    "fr": "GB Grande-Bretagne, GB Angleterre, MM Birmanie",
    "he": "US ארה״ב, PS עזה, SA סעודיה",
    "hi": "US अमेरिका, GB ब्रिटेन, PS फिलिस्तीन, PS गाजा, IL इजरायल",
    "id": "GB Inggris, PS Palestina, CN Cina",
    "it": "PS Palestina, GB Gran Bretagna, GB Inghilterra",
    "ja": "US アメリカ, US 米国, GB 英国, KP 北朝鮮, KR 韓国, PS パレスチナ, PS ガザ, FR パリ, "
    "HK 香港",
    "ka": "US აშშ",
    "ko": "KR 한국, KP 북한, PS 팔레스타인, PS 가자지구, HK 홍콩, AU 호주, TR 터키",
    "ml": "US അമേരിക്ക, GB ബ്രിട്ടൻ",
    "mr": "US अमेरिका, GB ब्रिटन",
    "ne": "US अमेरिका, GB बेलायत",
    "nl": "US VS, GB Groot-Brittannië, PS Palestina",
    "pt": "PS Palestina, GB Inglaterra, IR Irão",
    "ru": "US США, RU РФ, KP КНДР, CN КНР, AE ОАЭ, ZA ЮАР, GB Британия, BY Белоруссия, "
    "KR Южная Корея, KP Северная Корея, PS Палестина, HK Гонконг, MD Молдавия",
    "sr": "US САД, GB Британија, PS Палестина",
    "te": "US అమెరికా, IN భారత్, GB బ్రిటన్",
    "th": "US สหรัฐ, GB อังกฤษ, PS ปาเลสไตน์, PS กาซา, HK ฮ่องกง",
    "tr": "US ABD, GB İngiltere, PS Filistin, PS Gazze",
    "uk": "US США, RU РФ, KP КНДР, CN КНР, AE ОАЕ, GB Британія, PS Палестина, HK Гонконг",
    "ur": "US امریکہ, US امریکا, GB برطانیہ, PS فلسطین, PS غزہ, IN انڈیا",
    "uz": "US AQSh",
    "vi": "US Mỹ, KP Triều Tiên",
    "zh": "KP 北朝鮮, PS 巴勒斯坦, PS 加沙, HK 香港, MO 澳门, MO 澳門, "
    "AU 澳洲, ID 印尼, TW 臺灣, KR 韓國",
}
# Names that are also everyday words. They need a capital within a sentence, so in a script
# without capitals they never count.
ORDINARY_WORDS = {
    "ar": "مالي بنين امان",
    "as": "মালি",
    "az": "Mali",
    "bn": "মালি ঘানা ডাকার",
    "cs": "Mali",
    "de": "Island",
    "fa": "مالی چک امان دوشنبه آستانه",
    "gu": "કતાર",
    "he": "מאלי פרו בנין מורשה",
    "hi": "माली चीनी",
    "hr": "Mali",
    "id": "Lima Medan",
    "ka": "დილი",
    "ko": "수단 말리 오만 가나 피지",
    "mr": "माली",
    "ms": "Lima Medan",
    "pl": "Mali",
    "ro": "Mâine",
    "ru": "Того Чад Мали",
    "sk": "Mali",
    "sl": "Mali",
    "sq": "Kini",
    "sr": "Mali Мали Сад",
    "ta": "மாலை",
    "tg": "Сана",
    "th": "มาลี ชาด กานา กินี",
    "tr": "Mali",
    "uk": "Того Малі Чад",
    "ur": "مالی",
    "vi": "Ý Áo",
}
# Without spaces, a country's characters also turn up in another name or across two words.
UNSPACED_LOOKALIKES = (
    r"[其当當集空高初]中(?=[国國])|[完南北拉欧歐]美(?=[国國]家)|[办辦方司依合违違]法(?=[国國])"
    r"|.[国國](?=[际際]|家(?![庭长長电電具用族人]))|[0-9今昨明每近]日(?=本[报報市台次周月地站])"
    r"|[内內]蒙古|印度洋|インド洋|[马馬]里[兰蘭奥奧]|新墨西哥|墨西哥[湾灣]|中国地方|南中[国國]海"
)
