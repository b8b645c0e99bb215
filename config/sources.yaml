# What `sayn run -p prod` reads. `newsdesk add -p prod URL` appends to this list, and
# docs/configuration.md has every key. More examples:
#
#   feeds:
#     - opml: subscriptions.opml                      # an export from your feed reader
#     - name: regulator
#       url: https://example.org/feed?key=${MY_KEY}   # MY_KEY comes from .env
#       priority: true
#     # Reddit is reported to have withdrawn its public feeds, so this one may fail:
#     - https://www.reddit.com/r/USnews/new/.rss
#   collections:
#     - name: archive
#       kind: news
#       path: headlines.csv
feeds:
  - name: bbc_world
    url: https://feeds.bbci.co.uk/news/world/rss.xml
  - name: guardian_world
    url: https://www.theguardian.com/world/rss
  - name: nyt_world
    url: https://rss.nytimes.com/services/xml/rss/nyt/World.xml
  - name: al_jazeera
    url: https://www.aljazeera.com/xml/rss/all.xml
  - name: npr_news
    url: https://feeds.npr.org/1001/rss.xml
  - name: dw
    url: https://rss.dw.com/xml/rss-en-all
  - name: france24
    url: https://www.france24.com/en/rss
  - name: politico_europe
    url: https://www.politico.eu/feed/
  - name: africanews
    url: https://www.africanews.com/feed/rss
  - name: mercopress
    url: https://en.mercopress.com/rss/
  - name: scmp
    url: https://www.scmp.com/rss/91/feed/
  - name: moscow_times
    url: https://www.themoscowtimes.com/rss/news
  - name: carbon_brief
    url: https://www.carbonbrief.org/feed/
