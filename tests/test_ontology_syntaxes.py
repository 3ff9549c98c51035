import gzip
import pickle
import random
from pathlib import Path

import owlready2
import pytest
import rdflib

from ontoseg.errors import OntosegError
from ontoseg.ontology.loading import load_ontology
from ontoseg.ontology.model import Element, Label

SAMPLES = Path(__file__).parent / "ontologies"
OBO = "http://purl.obolibrary.org/obo/"
PART_OF, SIGNAL, STOP, TRACK, MAIN = (
    OBO + name for name in ("BFO_0000050", "SIG_1", "SIG_2", "SIG_3", "SIG_5")
)
WRITTEN = ["ttl", "obo", "ofn", "omn", "owx"]
CONVERTED = ["xml", "pretty-xml", "nt", "json-ld"]
RDF = (
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"\n'
    ' xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">\n'
    '<owl:Class rdf:about="http://x.test/A">\n<rdfs:label>{}</rdfs:label>\n</owl:Class>\n</rdf:RDF>'
)


def expected(language="fr"):
    def named(text):
        return (Label(text, language, True),)

    return [
        Element(PART_OF, "property", named("fait partie de"), domain=(SIGNAL,), range=(TRACK,)),
        Element(
            SIGNAL,
            "class",
            named("signal"),
            definitions=(Label('Il donne un "ordre" & une indication.', language),),
        ),
        Element(
            STOP,
            "class",
            (*named("signal d'arrêt"), Label("SA", language, abbreviation=True)),
            parents=(SIGNAL,),
            relations=((PART_OF, TRACK),),
        ),
        Element(TRACK, "class", named("voie")),
        Element(MAIN, "individual", named("voie mère"), parents=(TRACK,)),
    ]


def sample(syntax):
    if syntax in WRITTEN:
        return (SAMPLES / f"signals.{syntax}").read_text(encoding="utf-8")
    return rdflib.Graph().parse(SAMPLES / "signals.ttl").serialize(format=syntax)


def elements(source):
    return list(load_ontology(source).elements.values())


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "saved.owl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("syntax", WRITTEN + CONVERTED)
@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\n  \n{text}".replace("\n", "  \n").encode(),
    ],
    ids=["plain", "gzip", "notepad", "cp1252", "utf-16", "stray-spaces"],
)
def test_every_syntax_gives_the_same_elements_whatever_the_file_is_called(saved, syntax, encode):
    assert elements(saved(encode(sample(syntax)))) == expected("" if syntax == "obo" else "fr")


def test_objects_give_the_same_elements(saved):
    assert elements(rdflib.Graph().parse(SAMPLES / "signals.ttl")) == expected()
    held = owlready2.World().get_ontology(saved(sample("xml")).as_uri()).load(only_local=True)
    assert elements(held) == expected()


def test_an_ontology_survives_pickling():
    ontology = load_ontology(SAMPLES / "signals.ttl", roots="signal")
    copy = pickle.loads(pickle.dumps(ontology))
    assert (copy.elements, copy.fingerprint) == (ontology.elements, ontology.fingerprint)


def test_the_order_of_triples_plays_no_part(saved):
    bundled = load_ontology("railway")
    graph = rdflib.Graph().parse(Path(__file__).parent.parent / "ontologies" / "railway.owl")
    lines = sorted(graph.serialize(format="nt").splitlines())
    random.Random(0).shuffle(lines)
    assert elements(saved("\n".join(lines))) == list(bundled.elements.values())


@pytest.mark.parametrize(
    ("syntax", "sound", "broken"),
    [
        ("ttl", '"voie"@fr', "voie"),
        ("nt", '"voie"@fr', "voie"),
        ("json-ld", '"voie"', "voie"),
        ("xml", ">voie<", ">voie & quai<"),
        ("xml", ">voie<", "><b>voie</b> de quai<"),
        ("owx", ">voie<", ">voie</Wrong><"),
        ("owx", '"obo:SIG_3"', '"unknown:SIG_3"'),
        ("ofn", '"voie"@fr', "voie voie"),
        ("ofn", 'obo:SIG_3 "voie"', 'unknown:SIG_3 "voie"'),
        ("omn", "Range:", "Rang:"),
        ("obo", '"carré"', "carré"),
        ("obo", "is_obsolete: true", "is_obsolete true"),
    ],
)
def test_a_parse_error_gives_its_line(saved, syntax, sound, broken):
    text = sample(syntax)
    line = text.count("\n", 0, text.index(sound)) + 1
    with pytest.raises(OntosegError, match=rf"^\S*saved.owl, line {line}: not valid [^\n]*$"):
        load_ontology(saved(text.replace(sound, broken, 1)))


@pytest.mark.parametrize("syntax", ["xml", "owx"])
def test_xml_that_is_cut_short_is_refused(saved, syntax):
    with pytest.raises(OntosegError, match="cut short"):
        load_ontology(saved(sample(syntax).rpartition("</")[0]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n", "is empty"),
        ("<!DOCTYPE html>\n<html><body>rdf:RDF</body></html>", "a web page"),
        ("version https://git-lfs.github.com/spec/v1\n", "LFS pointer"),
        ("Le train entre en gare, puis repart.", "none of the syntaxes"),
        ('<?xml version="1.0"?><book/>', "none of the syntaxes"),
        ('{"name": "a package"}', "none of the syntaxes"),
        ("<http://x.test/a> <http://x.test/b> <http://x.test/c> .", "holds no class"),
        ("format-version: 1.2\n", "holds no class"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "holds no class"),
        (gzip.compress(b"format-version: 1.2\n")[:-9], "damaged"),
        (b"PK\x03\x04", "zip archive"),
        (bytes(range(256)), "not text"),
    ],
)
def test_what_is_no_ontology_gets_one_clear_line(saved, content, cause):
    with pytest.raises(OntosegError, match=rf"^\S*saved.owl[^\n]*{cause}[^\n]*$"):
        load_ontology(saved(content))


def test_the_name_chooses_the_parser_when_the_opening_is_broken(tmp_path):
    (tmp_path / "o.ttl").write_text("\nprefx : <urn:x:> .")
    with pytest.raises(OntosegError, match="line 2: not valid Turtle"):
        load_ontology(tmp_path / "o.ttl")


@pytest.mark.parametrize("syntax", WRITTEN)
def test_damage_anywhere_gives_an_ontology_or_one_line(saved, syntax):
    text, chance, refusals = sample(syntax), random.Random(0), []
    for _ in range(60):
        start = chance.randrange(len(text))
        try:
            assert elements(saved(text[:start] + text[start + chance.randrange(1, 40) :]))
        except OntosegError as error:
            refusals.append(str(error))
    assert refusals
    assert all("saved.owl" in one and "\n" not in one for one in refusals)


def test_what_is_no_file_gets_one_clear_line(tmp_path):
    for source, cause in [
        ("https://x.test/a.owl", "never fetched"),
        (Path("https://x.test/a.owl"), "never fetched"),
        (tmp_path / "absent.owl", "absent.owl"),
        (tmp_path, "holds no ontology file"),
        ("", "is empty"),
        ([], "is empty"),
        (3, "type int"),
    ]:
        with pytest.raises(OntosegError, match=cause):
            load_ontology(source)


@pytest.mark.parametrize(("encoding", "label"), [("ISO-8859-1", "arrêt"), ("ISO-8859-2", "łuk")])
def test_xml_in_the_encoding_that_it_declares(saved, encoding, label):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + RDF.format(label)
    assert elements(saved(text.encode(encoding)))[0].label("") == label


def test_entities_are_written_out_but_not_in_cdata(saved):
    doctype = "<!DOCTYPE rdf:RDF [<!-- ] --><!ENTITY b '&a; d\"arrêt'><!ENTITY a 'signal'>]>"
    text = doctype + RDF.format("&b; &amp; <![CDATA[&a;]]>")
    assert elements(saved(text))[0].label("") == 'signal d"arrêt & &a;'


def test_owl_xml_keeps_iris_as_they_are(saved):
    text = (
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://x.test/base">'
        + "".join(
            f'<Declaration><Class IRI="{iri}"/></Declaration>'
            for iri in ("#Voie", "urn:x:Quai", "http://x.test/Gare/")
        )
        + "</Ontology>"
    )
    iris = [element.iri for element in elements(saved(text))]
    assert iris == ["http://x.test/Gare/", "http://x.test/base#Voie", "urn:x:Quai"]


@pytest.mark.parametrize(
    ("case", "label"),
    [
        ("formats/deprecated-symp", "cellulitis"),
        ("formats/functional-imports-ogms", "continuant"),
        ("formats/jsonld-iss", "Detailed report"),
        ("formats/latin1-bytes-comma", "véronique clément"),
        ("formats/manchester-oeo", "amortisation time"),
        ("formats/nolabels-cmt", "program committee chair"),
        ("formats/ntriples-iss", "Detailed report"),
        ("formats/obo-symp", "cellulitis"),
        ("formats/owlxml-pizza", "pizza vegetariana"),
        ("formats/rdfs-fr-en-ocomma", "personne"),
        ("formats/rdfxml-pizza", "has country of origin"),
        ("formats/skos-iss-accidents", "Derailment of train"),
        ("formats/skosxl-frFR-legalstatuses", "Fédération sportive"),
        ("formats/turtle-rsm-topology", "Linear Element"),
        ("era-railway-safety", "Broken rail"),
        ("large/chebi.obo.gz", "tritium atom"),
        ("large/cl.obo.gz", "primary cultured cell"),
        ("large/go.obo.gz", "mitochondrial inheritance"),
        ("large/hp.obo.gz", "Bronchial asthma"),
        ("large/medic.obo.gz", "Scorpionism"),
        ("large/uberon.obo.gz", "semimembranosus"),
    ],
)
def test_published_ontologies(data, case, label):
    found = elements(data / "ontologies" / case)
    assert label.lower() in {one.text.lower() for element in found for one in element.labels}


@pytest.mark.parametrize(
    ("one", "other"), [("jsonld-iss", "ntriples-iss"), ("obo-symp", "deprecated-symp")]
)
def test_published_ontologies_agree_across_syntaxes(data, one, other):
    def untagged(case):
        def texts(labels):
            return tuple(label._replace(language="") for label in labels)

        found = elements(data / "ontologies" / "formats" / case)
        return [e._replace(labels=texts(e.labels), definitions=texts(e.definitions)) for e in found]

    assert untagged(one) == untagged(other)


def test_the_broken_published_file_is_refused_with_its_line(data):
    with pytest.raises(OntosegError, match="line 80: not valid Turtle"):
        load_ontology(data / "ontologies" / "formats" / "broken-turtle-era")
