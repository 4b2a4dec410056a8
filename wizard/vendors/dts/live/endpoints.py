"""Where the calls go."""

from wizard.core.messages import Message
from wizard.core.origins import Origin, parse_origin


class EndpointError(ValueError):
    """Its text never repeats the URL, which may have a password in it."""


def endpoint_of_region(region: str) -> Origin:
    """The SDK would choose one endpoint for most regions, which is said to miss their tasks."""
    return Origin("https", f"dts.{region}.aliyuncs.com")


def parse_endpoint(text: str) -> Origin:
    endpoint = parse_origin(text)
    if endpoint is None:
        problem = Message(
            "An endpoint is a host with an optional https:// and port, such as "
            "dts-vpc.cn-hangzhou.aliyuncs.com. It has no path and no user name."
        )
        raise EndpointError(problem)
    if endpoint.scheme == "http" and not endpoint.is_on_this_machine:
        problem = Message(
            "Calls carry passwords, so http:// is only for this machine. Use https://."
        )
        raise EndpointError(problem)
    return endpoint
