# The sources of the dev profile. All of it is fictional: the outlets, the agency, the posts
# and the events are invented. Real feeds go in config/sources.yaml (profile prod).
feeds:
  - name: lanternfield_world             # RSS 2.0 with place tags
    path: feeds/lanternfield_world.xml
  - name: quillport_news                 # one outlet, two feeds that share three articles
    path: feeds/quillport_news.xml
  - name: quillport_business
    path: feeds/quillport_business.xml
  - name: tidewren_wire                  # Atom, saved twice; three headlines change
    path: feeds/tidewren_wire/*.xml
  - name: southlark_dispatch             # JSON Feed
    path: feeds/southlark_dispatch.json
  - name: eastbell_review                # RSS 1.0
    path: feeds/eastbell_review.xml
  - name: voltwright_energy              # carries whole articles, so nothing is fetched
    path: feeds/voltwright_energy.xml
    summarise: true
  - name: grid_standards                 # a regulator: its notices come first on a desk
    path: feeds/grid_standards.xml
    priority: true
  - name: marrowgate_press               # a saved press page; a live one goes under "page:"
    path: pages/marrowgate_press.html
  - name: USnews_new                     # three feeds in Reddit's form
    path: feeds/USnews_new.xml
  - name: UKnews_new
    path: feeds/UKnews_new.xml
  - name: EUnews_new
    path: feeds/EUnews_new.xml
collections:
  - name: archive                        # the four weeks before, as a baseline
    kind: news
    path: archive.csv
  - name: forum                          # a dozen posts in two groups
    kind: post
    path: posts.mbox
  - name: hotels                         # guests' reviews
    kind: review
    path: reviews.csv
