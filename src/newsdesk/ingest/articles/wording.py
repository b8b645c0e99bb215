"""What walls and error pages say to a reader, as patterns for lower-case text.

They match words addressed to the reader, not topics, so that news about paywalls or cookies passes.
"""

# ruff: noqa: E501  (one line holds the wordings of one language or one idea)

import re


def _any_of(lines: str) -> re.Pattern[str]:
    return re.compile("|".join(line.strip() for line in lines.strip().splitlines()))


PAYWALL = _any_of(r"""
    (?:subscribe|subscription|register|sign up|sign in|log ?in|account|member|trial|upgrade)\b[^.!?]{0,50} to (?:continue|keep) reading
    (?:subscribe|register|sign in|log ?in|upgrade)(?: now| today)? to (?:unlock|continue|read (?:more|on|this|the (?:full|rest|whole)))
    to (?:continue reading|keep reading|read (?:the (?:full|rest|whole)|this))[^.!?]{0,50}(?:subscri|register|sign in|log ?in|account)
    (?:continue|keep) reading (?:with|by|for)\b|unlock this (?:article|story|post)
    this (?:premium )?(?:article|story|content|post) is [^.!?]{0,40}(?:subscribers|members)
    you(?:'ve| have) (?:reached|read|used) [^.!?]{0,40}(?:limit|free (?:articles|stories))
    subscribers?[- ]only (?:content|article|story)
    (?:abo|abonnement|abonnieren|anmelden|registrieren)\b[^.!?]{0,50}weiter(?:zu)?lesen|weiterlesen mit|jetzt weiterlesen
    (?:nur|exklusiv) für abonnent
    réservée? (?:aux|à nos) abonnés|il vous reste [\d,.]+ ?%|abonnez-vous pour (?:lire|continuer)
    (?:exclusivo|solo|sólo) para (?:suscriptores|assinantes)|suscríbete para (?:seguir|continuar|leer)
    assine para (?:continuar|ler)
    riservato agli abbonati|abbonati per (?:continuare|leggere)
    (?:alleen|exclusief) voor abonnees|(?:endast|bara) för prenumeranter|kun for abonnenter
    tylko dla (?:prenumeratorów|subskrybentów)|abonelere özel
    только (?:для подписчиков|подписчикам|по подписке)|оформите подписку, чтобы|лише для передплатників
    有料会員限定|有料記事です|会員限定(?:記事|です)|続きを読むには|订阅后(?:继续)?阅读|訂閱後(?:繼續)?閱讀|付费(?:后)?阅读|付費(?:後)?閱讀
    유료 ?회원 전용|구독자 전용|للمشتركين فقط|اشترك لمتابعة|khusus pelanggan
""")

# These stand beside whole articles too.
SUBSCRIPTION_OFFER = _any_of(r"""
    already (?:a subscriber|a member|subscribed|have a subscription)\?|subscribe for (?:full|unlimited) access
    (?:bereits|schon) (?:digital-)?abonnent(?:in)?\?|déjà abonnée? ?\?|ya eres suscriptor|já é assinante
    sei già abbonato|al abonnee\?|redan prenumerant|allerede abonnent|masz już (?:prenumeratę|subskrypcję)
""")

CONSENT = _any_of(r"""
    we(?: and our[^.!?]{0,30})? (?:also )?use[^.!?]{0,30} cookies|(?:this|our) (?:web)?site uses cookies|we value your privacy
    (?:accept|reject) all\b|before you continue to|we and our (?:\d+ )?partners|manage (?:your )?(?:cookie|privacy|consent)
    store and/or access information|your (?:consent|privacy choices|personal data)
    wir (?:verwenden|nutzen|setzen)[^.!?]{0,30} cookies|wir und unsere (?:\d+ )?partner|alle akzeptieren|mit werbung (?:und tracking|weiterlesen)|ihre (?:einwilligung|zustimmung)
    nous utilisons des cookies|nos (?:\d+ )?partenaires[^.!?]{0,60}cookies|tout accepter|votre consentement
    (?:utilizamos|usamos) cookies|nosotros y nuestros (?:\d+ )?socios|aceptar tod[oa]|aceitar t[uo]do|[ts]u consentimiento
    (?:utilizziamo|usiamo) (?:i )?cookie|accetta tutt[oi]|il tuo consenso
    (?:wij|we) gebruiken cookies|alles accepteren|vi (?:använder|bruger|bruker) (?:cookies|kakor)
    (?:używamy|wykorzystujemy) plik\w+ cookie|çerez(?:ler|leri)? kullan
    мы используем (?:файлы )?(?:cookie|куки)|ми використовуємо (?:файли )?cookie
    (?:cookie|クッキー) ?を使用|(?:我们|我們|本网站|本網站)使用 ?cookie|쿠키를 사용|نستخدم ملفات تعريف الارتباط
""")

NOT_AN_ARTICLE = _any_of(r"""
    (?:page|article|story) (?:was )?not found|\b404\b\W{0,3}(?:error|not found)|error 404|\A404\b(?! \w)|\Anot found\Z
    (?:page|article|story) (?:that )?you(?:'re| are| were)? (?:looking for|requested)|(?:can't|cannot|couldn't|could not) find (?:the|that|this) page
    this (?:page|article|story|content) (?:is no longer available|has been removed|has expired|does(?: not|n't) exist|is(?: not|n't) available)
    \Ajust a moment\W*\Z|\Aaccess denied|\Aattention required|checking (?:if the site|your browser)|pardon our interruption
    (?:verify(?:ing)?|confirm|prove)(?: that)? you(?:'re| are) (?:a )?(?:human|not a (?:ro)?bot)|are you a (?:robot|human)\?
    unusual (?:traffic|activity) from your|you have been blocked|ray id:|(?:enable|turn on) (?:javascript|js)\b|disable (?:any|your) ad ?blocker
    (?:not available|unavailable) in (?:your (?:country|region)|most european)|(?:down for|undergoing) (?:scheduled )?maintenance
    forgot(?:ten)? (?:your )?password\?|(?:sign|log) in to your account|this domain (?:is|may be) for sale
    seite (?:wurde |konnte )?(?:leider )?nicht gefunden|dass sie ein mensch sind|passwort vergessen\?
    page (?:est )?(?:introuvable|non trouvée)|page que vous (?:re)?cherchez|que vous êtes (?:un )?humain|mot de passe oublié
    página no encontrada|página que buscas?|que eres (?:un )?humano|página não encontrada|que você é humano
    pagina non trovata|pagina niet gevonden|nie znaleziono strony|sayfa bulunamadı
    страница не найдена|вы не робот|сторінку не знайдено
    ページが見つかりません|お探しのページ|页面不存在|页面未找到|找不到(?:页面|網頁)|人机验证|페이지를 찾을 수 없|الصفحة غير موجودة
""")
