from ontoseg import Document, Pipeline
from ontoseg.documents.document import Heading
from ontoseg.segments.outline import parts_by_headings, parts_by_topic

TEXT = "The level crossing has a barrier. " * 3 + "The driver tests the brake of the wagon. " * 3


def test_titles_concepts_and_reasons(ontology_of):
    ontology = ontology_of("en", Crossing=["level crossing"], Brake=["brake"])
    first, second = Pipeline(ontology, method="ontoc99", segments=2).segment(TEXT)
    assert first.title == "Level crossing, barrier"
    assert second.concepts == (("urn:test#Brake", "brake", 3),)
    assert first.reason is None
    assert second.reason.ending == ("level crossing", "barrier")
    assert second.reason.beginning[0] == "brake"


def test_an_opening_heading_is_the_title():
    document = Document(f"Crossings\n\n{TEXT}", headings=(Heading(0, 9, 1, "Crossings"),))
    assert Pipeline(method="c99", segments=1).segment(document)[0].title == "Crossings"


def test_the_outline_tiles_the_segments(railway, stand_in):
    result = railway.segment(stand_in)
    assert 1 < len(result.outline) < len(result)
    assert [number for part in result.outline for number in part.segments] == [*range(len(result))]


def test_parts_gather_similar_segments():
    vectors = [{0: 1, 1: 1}] * 2 + [{2: 1, 3: 1}] * 4 + [{4: 1}] * 3
    assert parts_by_topic(vectors) == [2, 6]


def test_parts_follow_the_outermost_headings_below_the_title():
    stacks = [[1, 2], [3], [2, 3], []]
    opening = [[Heading(0, 0, level, f"level {level}") for level in stack] for stack in stacks]
    assert parts_by_headings(opening) == {0: "level 2", 2: "level 2"}


def test_the_innermost_of_stacked_headings_names_the_segment():
    result = Pipeline().segment(f"# One\n\n## Crossings\n\n{TEXT}\n\n# Two\n\n## Again\n\n{TEXT}")
    assert (result[0].title, result[0].section) == ("Crossings", ("One", "Crossings"))
    assert [part.title for part in result.outline] == ["One", "Two"]


def test_a_table_does_not_name_a_segment_that_has_prose():
    text = "The barrier falls.\n\n" + "Wagon wagon wagon."
    [segment] = Pipeline(segments=1).segment(Document(text, asides=((20, len(text)),)))
    assert segment.title.startswith("Barrier")


def test_a_unit_of_measure_does_not_lead_a_title():
    [segment] = Pipeline(segments=1).segment("For 3 km the viaduct rises, and for 2 km it falls.")
    assert segment.title.startswith("Viaduct")
