import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from ontoseg import Pipeline
from ontoseg.cli import main
from ontoseg.ontology.model import Element, Label, Ontology

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ONTOSEG_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora and ontologies."""
    if not os.environ.get("ONTOSEG_DATA"):
        pytest.skip("needs the public data: set ONTOSEG_DATA")
    return Path(os.environ["ONTOSEG_DATA"])


@pytest.fixture(scope="session")
def stand_in():
    return Path(__file__).parent.parent / "corpora" / "railway-fr.txt"


@pytest.fixture(scope="session")
def railway():
    return Pipeline("railway")


@pytest.fixture(scope="session")
def ontology_of():
    """`ontology_of("fr", Signal=["signal", "feu"])`: a class for each keyword."""

    def build(language, **classes):
        elements = {
            f"urn:test#{name}": Element(
                f"urn:test#{name}",
                "class",
                tuple(Label(text, language, number == 0) for number, text in enumerate(labels)),
            )
            for name, labels in classes.items()
        }
        return Ontology(elements)

    return build


@pytest.fixture
def run():
    """Run a command line. Any exception but an exit fails the test."""

    def invoke(*arguments, **options):
        return CliRunner().invoke(main, map(str, arguments), catch_exceptions=False, **options)

    return invoke


@pytest.fixture(scope="session")
def found(ontology_of):
    """`found("fr", labels, text)`: each mention's text and label, with a class for each label."""

    def find(lang, labels, text, **settings):
        classes = {f"C{number}": [label] for number, label in enumerate(labels)}
        pipeline = Pipeline(ontology_of(lang, **classes), lang=lang, **settings)
        return [(mention.text, mention.label) for mention in pipeline.annotate(text).mentions]

    return find
