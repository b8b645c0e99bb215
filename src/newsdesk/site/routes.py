"""The pages that `newsdesk serve` makes on request. Any other address is a file of the output."""

from newsdesk.site.desks import whole_desk_page
from newsdesk.site.documents import document_page
from newsdesk.site.health import live_health_page
from newsdesk.site.items import any_item_page, directory_page
from newsdesk.site.search import search_page, search_results
from newsdesk.site.stories import any_story_page
from newsdesk.site.trends import trend_file, trend_page
from newsdesk.site.visits import LivePage

LIVE_PAGES: dict[str, LivePage] = {
    "search": search_page,
    "search.csv": search_results,
    "trend": trend_page,
    "trend.{kind:csv|png|svg}": trend_file,
    "documents/{id:[0-9]{1,15}}.html": document_page,
    "stories/{id:[0-9]{1,15}}.html": any_story_page,
    "items/index.html": directory_page,
    "items/index.{page:[0-9]{1,6}}.html": directory_page,
    "items/{name:[^/.]+}.html": any_item_page,
    "desks/{name}.all.html": whole_desk_page,
    "health.html": live_health_page,
}
