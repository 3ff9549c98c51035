"""Imports, the cache, and what loading must never do."""

import gc
import gzip
import socket

import pytest

from ontoseg.errors import OntosegError
from ontoseg.ontology import loading
from ontoseg.ontology.loading import load_ontology

OWL = "http://www.w3.org/2002/07/owl#"
RDF = (
    f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="{OWL}"'
    ' xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">'
    '<owl:Class rdf:about="urn:x:Voie"><rdfs:label>{}</rdfs:label></owl:Class></rdf:RDF>'
)
OWL_XML = (
    f'<Ontology xmlns="{OWL}" ontologyIRI="urn:x"><Import>{{}}</Import>'
    '<Declaration><Class IRI="urn:x:Voie"/></Declaration></Ontology>'
)


def turtle(name, *imports, iri=None):
    own = iri or f"http://x.test/{name.lower()}"
    lines = [f"<{own}> a <{OWL}Ontology> .", f"<urn:x:{name}> a <{OWL}Class> ."]
    return "\n".join(lines + [f"<{own}> <{OWL}imports> <{one}> ." for one in imports])


def catalog(*entries):
    return (
        f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">{"".join(entries)}</catalog>'
    )


def names(source, **settings):
    return [element.name for element in load_ontology(source, **settings).elements.values()]


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def server():
    """The address of a loopback port. The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_imports_by_catalog_by_declared_iri_and_by_name(write, caplog):
    wanted = ["listed", "tree/rewritten.ttl", "declared/", "v2/named.owl", "packed"]
    iris = [f"http://x.test/{name}" for name in wanted]
    main = write("o/main.ttl", turtle("Main", *iris, "http://www.w3.org/2004/02/skos/core"))
    write(
        "o/catalog-v001.xml",
        catalog(
            '<group><uri name="http://x.test/listed" uri="../far%20away/a.ttl"/></group>',
            '<rewriteURI uriStartString="http://x.test/tree/" rewritePrefix="mirror/"/>',
            '<uri name="http://x.test/nested" uri="mirror/b.ttl"/>',
        ),
    )
    write("far away/a.ttl", turtle("Listed", "http://x.test/nested", "http://x.test/main"))
    write("o/mirror/b.ttl", turtle("Nested", "http://x.test/listed"))
    write("o/mirror/rewritten.ttl", turtle("Rewritten"))
    write("o/any name.owl", turtle("Declared"))
    write("o/imports/named.ttl", turtle("Named"))
    write("o/packed.owl.gz", gzip.compress(turtle("Packed").encode()))
    write("o/unrelated.ttl", turtle("Unrelated"))
    assert names(main) == ["Declared", "Listed", "Main", "Named", "Nested", "Packed", "Rewritten"]
    assert not caplog.records


@pytest.mark.parametrize(
    "text",
    [
        turtle("Voie", "{}"),
        OWL_XML,
        "Ontology(<urn:x> Import(<{}>) Declaration(Class(<urn:x:Voie>)))",
        "Ontology(Import(<{}>) Declaration(Class(<urn:x:Voie>)))",
        "Ontology: <urn:x>\nImport: <{}>\nClass: <urn:x:Voie>",
        "Ontology:\nImport: <{}>\nClass: <urn:x:Voie>",
        "format-version: 1.2\nimport: {}\n\n[Term]\nid: urn:x:Voie",
    ],
)
def test_an_import_is_found_beside_the_file_and_never_fetched(write, server, caplog, text):
    main = write("main.owl", text.format(f"{server}/quai.owl"))
    write("catalog-v001.xml", catalog(f'<uri name="{server}/quai.owl" uri="{server}/copy.owl"/>'))
    assert names(main) == ["Voie"]
    assert f"{server}/quai.owl" in caplog.text
    write("quai.owl", turtle("Quai"))
    assert names(main) == ["Quai", "Voie"]


def test_one_warning_names_all_missing_imports_and_repeats_from_the_cache(write, caplog):
    main = write("main.ttl", turtle("Main", "http://y.test/main.ttl", "http://y.test/" + "b" * 300))
    load_ontology(main)
    load_ontology(main)
    first, second = caplog.messages
    assert first == second
    assert "bbb, http://y.test/main.ttl." in first


def test_a_folder_or_several_files_make_one_ontology(write, tmp_path, caplog):
    one = write("one.ttl", turtle("One", "http://x.test/two"))
    two = write("below/deep.xml", RDF.format("voie"))
    write("below/other.owl", turtle("Two"))
    for name in ("catalog-v001.xml", "README.md", "package.json", "sources.tsv", ".git/a.ttl"):
        write(name, catalog() if "catalog" in name else '{"a": 1}\tb')
    assert names(tmp_path) == ["One", "Two", "Voie"]
    assert not caplog.records
    assert names([one, str(two), one]) == ["One", "Voie"]


def test_a_remote_context_is_never_fetched(write, server):
    with pytest.raises(OntosegError, match="@context is in another document"):
        load_ontology(write("o.jsonld", f'{{"@context": "{server}/c", "@id": "urn:x:Voie"}}'))


@pytest.mark.parametrize("body", [RDF, OWL_XML])
def test_an_entity_reads_no_file_and_no_server(write, server, body):
    private = write("private.txt", '<!ENTITY e "hidden">').as_uri()
    for target in (private, server):
        for declaration in (
            f'<!ENTITY e SYSTEM "{target}">',
            f'<!ENTITY % p SYSTEM "{target}">%p;',
        ):
            with pytest.raises(OntosegError, match="stands for another file"):
                load_ontology(write("o.owl", f"<!DOCTYPE r [{declaration}]>" + body.format("&e;")))
        with pytest.raises(OntosegError, match="undefined entity"):
            load_ontology(write("o.owl", f'<!DOCTYPE r SYSTEM "{target}">' + body.format("&e;")))


NESTED = '<!ENTITY e0 "ha">' + "".join(
    f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10)
)


@pytest.mark.parametrize("body", [RDF, OWL_XML])
@pytest.mark.parametrize(
    ("entities", "use"),
    [
        (NESTED, "&e9;"),
        (f'<!ENTITY e "{"a" * 100_000}">', "&e;" * 10_000),
        ('<!ENTITY e "&f;"><!ENTITY f "&e;">', "&e;"),
    ],
    ids=["nested", "repeated", "circular"],
)
def test_entity_bombs_are_refused(write, body, entities, use):
    with pytest.raises(OntosegError, match="limit of 64 MB"):
        load_ontology(write("o.owl", f"<!DOCTYPE r [{entities}]>" + body.format(use)))


def test_entities_declared_out_of_place_are_not_honoured(write):
    text = RDF.format("&e2;").replace("<owl:Class", f"<!DOCTYPE r [{NESTED}]><owl:Class")
    with pytest.raises(OntosegError, match="not valid"):
        load_ontology(write("o.owl", text))


def test_an_ontology_has_its_own_size_limit(write, monkeypatch):
    path = write("o.ttl", turtle("Voie"))
    monkeypatch.setattr("ontoseg.documents.files.MAX_FILE_BYTES", 10)
    assert names(path) == ["Voie"]
    monkeypatch.setattr("ontoseg.ontology.files.MAX_BYTES", 10)
    with pytest.raises(OntosegError, match="over the limit"):
        load_ontology(path)


def test_a_gzip_bomb_is_refused(write):
    with pytest.raises(OntosegError, match="limit of 64 MB"):
        load_ontology(write("o.obo.gz", gzip.compress(b" " * 10**7) * 500))


def test_a_second_load_comes_from_the_cache_and_is_the_same(write, monkeypatch):
    fixes = write("fixes.txt", "block: par voie de@fr\nadd: tortillard = Train")
    first = load_ontology("railway", corrections=fixes)
    monkeypatch.delattr(loading, "build_elements")
    second = load_ontology("railway", corrections=fixes)
    assert repr(second) == repr(first)
    assert second.fingerprint == first.fingerprint
    assert gc.isenabled()


def test_the_cache_notices_every_change(write):
    main = write("main.ttl", turtle("Main", "http://x.test/part"))
    fixes = write("fixes.txt", "")
    fingerprints = set()

    def check(expected, **settings):
        for _ in range(2):
            assert names(main, corrections=fixes, **settings) == expected
        fingerprint = load_ontology(main, corrections=fixes, **settings).fingerprint
        assert fingerprint not in fingerprints
        fingerprints.add(fingerprint)

    check(["Main"])
    write("part.ttl", turtle("Part"))
    check(["Main", "Part"])
    write("part.ttl", turtle("Port"))
    check(["Main", "Port"])
    write("elsewhere/a.ttl", turtle("Quai"))
    write("catalog-v001.xml", catalog('<uri name="http://x.test/part" uri="elsewhere/a.ttl"/>'))
    check(["Main", "Quai"])
    check(["Quai"], roots="Quai")
    write("fixes.txt", "drop: Quai")
    check(["Main"])
    write("main.ttl", turtle("Mien", "http://x.test/part"))
    check(["Mien"])


def test_a_fingerprint_follows_the_content_of_an_ontology_made_in_code(ontology_of):
    one, same, other = (ontology_of("fr", Voie=[text]) for text in ("voie", "voie", "rail"))
    assert one.fingerprint == same.fingerprint != other.fingerprint
