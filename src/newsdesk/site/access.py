"""Who may see the forms, and whose POST is carried out."""

from aiohttp import HttpVersion11, web

LOCAL_HOSTS = ("127.0.0.1", "localhost")
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def host_name(request: web.Request) -> str:
    host = request.host.lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def is_direct(request: web.Request, port: int | None) -> bool:
    """Whether it came to the forms' port with no sign of a proxy.

    A proxy need not give any sign, which is why the port behind `site_url` never has forms.
    """
    arrived_at = request.get_extra_info("sockname", ("", 0))[1]
    return (
        arrived_at == port
        and host_name(request) in LOCAL_HOSTS
        and request.version >= HttpVersion11  # no browser speaks 1.0, but nginx does
        and not any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    )


def is_same_origin(request: web.Request) -> bool:
    """`Origin: null` is refused: any page can send it, and ours set a policy that names them."""
    return (
        request.headers.get("Origin") == f"http://{request.host}"
        and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    )
