"""A document's own page, with its whole text and all that is known about it."""

from newsdesk.analysis.countries.names import country_name
from newsdesk.reading.documents import DocumentReader
from newsdesk.render.views import Page
from newsdesk.site.visits import Visit
from newsdesk.store import findings
from newsdesk.store.desks import routings_of
from newsdesk.store.story_lists import story_ids_of


def document_page(reader: DocumentReader, visit: Visit) -> Page | None:
    db, document_id = reader.db, int(visit.parts["id"])
    if not (items := reader.searchables(reader.model.documents([document_id]))):
        return None
    [item] = items
    canonical_id = item.document.canonical_id
    copies = [d for d in reader.model.copies([canonical_id]) if d.document_id != document_id]
    values = {
        "h": reader.headline(item),
        "item": item,
        "versions": findings.earlier_versions(db, document_id),
        "copies": reader.headlines(copies),
        "countries": [(country_name(f.value), f) for f in item.findings.get("country", ())],
        "routings": {routing.desk: routing for routing in routings_of(db, canonical_id)},
        "story_id": story_ids_of(db, [document_id]).get(document_id),
        "period": None,
    }
    return Page(f"documents/{document_id}.html", "document.html", values)
