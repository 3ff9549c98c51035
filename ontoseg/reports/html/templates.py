"""The pages' templates, style sheets and script."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontoseg.reports import wording

if TYPE_CHECKING:
    from jinja2 import Environment

_ASSETS = Path(__file__).parent / "assets"
TAIL = "</main>\n</body>\n</html>\n"


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def page_head(title: str, *, styles: tuple[str, ...], scripts: tuple[str, ...]) -> str:
    """Its policy lets the page run its own script, and neither run nor fetch anything else."""
    script = _joined(("page.js", *scripts))
    return render(
        "head.html",
        title=title,
        style=_joined(("page.css", *styles)),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        is_reader=bool(scripts),
    )


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        finalize=lambda value: wording.flowing(value) if type(value) is str else value,
    )
    environment.globals.update(counted=wording.counted, listed=wording.listed)
    return environment
