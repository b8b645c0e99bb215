from typing import TYPE_CHECKING

import click

from newsdesk.cli import common
from newsdesk.config.desks import read_desks
from newsdesk.config.urls import environment, expand
from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.files import fingerprint
from newsdesk.reading.session import reading_documents
from newsdesk.store.desks import stored_desks
from newsdesk.store.digests import Delivery, deliveries
from newsdesk.store.figures import feed_health

if TYPE_CHECKING:
    from newsdesk.render.digest import Digest


@click.command(short_help="Show a desk's next digest, or try its URLs.")
@click.argument("name", metavar="DESK")
@common.profile_option
@click.option("--send", is_flag=True, help="Send it to the desk's URLs now.")
def digest(name: str, profile_name: str | None, send: bool) -> None:
    """Show the next digest of DESK. No news is used up, so the real digest will hold it again.

    \b
    Example: newsdesk digest -p prod energy --send
    """
    from newsdesk.reading.digests import next_digest
    from newsdesk.reading.stories import possibly_missed
    from newsdesk.render.digest import Digest

    profile = common.announce_profile(profile_name)
    desks = {desk.name: desk for desk in read_desks(profile.config_dir)}
    if not (desk := desks.get(name)):
        raise NewsdeskError(f'desks.yaml has no desk "{name}".{did_you_mean(name, desks)}')
    if send and not desk.deliver:
        raise NewsdeskError(f'{desk.place}: the desk has no "deliver", so there is no URL to try.')
    with reading_documents(profile) as reader:
        if desk[:3] not in [stored[:3] for stored in stored_desks(reader.db)]:
            run = profile.command("sayn run -x digests")
            raise NewsdeskError(f"The rule of {name} has not been applied yet. Run {run}.")
        untried = Delivery(name, "")
        first_url = fingerprint(*desk.deliver[:1])
        items = next_digest(reader, desk, deliveries(reader.db).get((name, first_url, ""), untried))
        if not items and (items := next_digest(reader, desk, untried)):
            click.echo("Nothing is new since the last digest. This is the latest day.", err=True)
        missed = possibly_missed(feed_health(reader.db), reader)
    if not items:
        if send:
            raise NewsdeskError(f"Nothing matched {name} on the latest day, so nothing was sent.")
        common.say(f"Nothing matched {name} on the latest day.")
        return
    preview = Digest(desk, items, missed, profile.zone)
    common.say(f"{preview.subject}\n\n{preview.render('txt', items).strip()}")
    if send:
        failures = [_try(preview, number, url) for number, url in enumerate(desk.deliver, 1)]
        if any(failures):
            raise NewsdeskError("\n".join(filter(None, failures)))


def _try(preview: "Digest", number: int, url: str) -> str | None:
    """Returns what went wrong."""
    from newsdesk.render.delivery import deliver

    problems: list[str] = []
    try:
        for _, refused in deliver(
            expand(url, environment()), lambda _: True, preview.subject, preview.items,
            preview.render, problems.append,
        ):  # fmt: skip
            problems += [cause for _, cause in refused]
    except NewsdeskError as error:
        problems.append(str(error))
    if problems:
        return f"Delivery {number}: {' '.join(problems)}"
    click.echo(f"Delivery {number}: sent.", err=True)
    return None
