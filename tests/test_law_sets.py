import tarfile

from benchmarks.law_sets import rebuild, segments_of

LAW = """<Regulation><Body>
<Heading><TitleText>Interpretation</TitleText></Heading>
<Section><Definition><Text>A train means one or more coupled cars.</Text></Definition></Section>
<Heading><TitleText>Brakes</TitleText></Heading>
<Section><MarginalNote>Tests</MarginalNote><Label>2</Label>
<Subsection><Label>(1)</Label><Text>The crew must test</Text><Paragraph><Label>(a)</Label><Text
>the hand brake.</Text></Paragraph></Subsection>
<Subsection><Text>Too short.</Text></Subsection></Section>
<Heading><TitleText>Signals</TitleText></Heading>
<Section><Text>A red light means stop.</Text><HistoricalNote>SOR/99</HistoricalNote></Section>
</Body></Regulation>"""


def test_a_law_is_cut_at_its_headings(tmp_path):
    (tmp_path / "eng" / "acts").mkdir(parents=True)
    (tmp_path / "eng" / "acts" / "A-1.xml").write_text(LAW)
    expected = [["The crew must test the hand brake."], ["A red light means stop."]]
    assert segments_of(tmp_path, "en", "A-1") == expected


def test_the_recipe_gives_the_public_sets_byte_for_byte(data, tmp_path):
    with tarfile.open(data / "upstream" / "laws-lois-xml.tar.xz") as archive:
        archive.extractall(tmp_path / "clone", filter="data")
    assert rebuild(tmp_path / "clone", tmp_path / "sets") == 352
    for path in (tmp_path / "sets").rglob("*.ref"):
        assert path.read_bytes() == (data / path.relative_to(tmp_path / "sets")).read_bytes(), path
