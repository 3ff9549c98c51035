import pickle

import pytest

from ontoseg import OntosegError

REPEATED = "Le conducteur ferme le robinet de frein. " * 30


@pytest.fixture
def splitter():
    pytest.importorskip("langchain_text_splitters", reason="needs the langchain extra")
    from ontoseg.integrations.langchain import OntosegTextSplitter

    return OntosegTextSplitter("railway", chunk_size=300)


@pytest.fixture
def parser():
    pytest.importorskip("llama_index.core", reason="needs the llama-index extra")
    from ontoseg.integrations.llama_index import OntosegNodeParser

    return lambda **settings: OntosegNodeParser("railway", **settings)


def test_langchain_chunks_have_exact_offsets_and_a_hard_limit(splitter, stand_in):
    from langchain_core.documents import Document

    text = REPEATED + stand_in.read_text(encoding="utf-8")
    chunks = splitter.split_documents([Document(text, metadata={"title": "Rulebook"})])
    assert "".join(chunk.page_content for chunk in chunks) == text
    assert [chunk.page_content for chunk in chunks] == splitter.split_text(text)
    end = 0
    for chunk in chunks:
        assert chunk.metadata["start_index"] == end
        assert chunk.metadata["end_index"] == (end := end + len(chunk.page_content))
        assert len(chunk.page_content) <= 300
        assert chunk.metadata["title"] == "Rulebook"
    assert "conducteur" in chunks[0].metadata["segment_title"].lower()
    assert any(iri.endswith("#Conducteur") for iri in chunks[0].metadata["concepts"])


def test_a_models_special_tokens_count_towards_the_limit(splitter):
    class Tokenizer:
        def encode(self, text, verbose):
            return ["[CLS]", *text.split(), "[SEP]"]

    splitter = type(splitter).from_huggingface_tokenizer(Tokenizer(), chunk_size=14)
    assert max(len(chunk.split()) for chunk in splitter.split_text(REPEATED)) == 7


def test_langchain_habits_get_the_cause(splitter):
    for arguments in ([REPEATED], [[REPEATED], {"title": "Rulebook"}]):
        with pytest.raises(OntosegError, match="takes lists"):
            splitter.create_documents(*arguments)
    with pytest.raises(OntosegError, match="split_documents"):
        splitter.create_documents([object()])
    with pytest.raises(OntosegError, match="give chunk_size"):
        type(splitter)(max_size=100)
    with pytest.raises(OntosegError, match="whole topics"):
        type(splitter)(separators=["\n"])


def test_llama_index_nodes_have_exact_offsets_and_a_hard_limit(parser, stand_in):
    from llama_index.core.schema import Document, MetadataMode
    from llama_index.core.utils import get_tokenizer

    text = REPEATED + stand_in.read_text(encoding="utf-8")
    document = Document(text=text, metadata={"file_name": "a rulebook with a long name.txt"})
    nodes = parser(chunk_size=80).get_nodes_from_documents([document])
    assert "".join(node.text for node in nodes) == text
    end = 0
    for node in nodes:
        assert (node.start_char_idx, node.end_char_idx) == (end, end := end + len(node.text))
        assert len(get_tokenizer()(node.get_content(MetadataMode.EMBED))) <= 80
        assert node.metadata["file_name"] == document.metadata["file_name"]
    assert any(iri.endswith("#Conducteur") for iri in nodes[0].metadata["concepts"])


def test_a_text_that_reads_like_a_files_name_is_a_text(splitter, parser):
    from llama_index.core.schema import Document

    assert splitter.split_text("notes.pdf") == ["notes.pdf"]
    [node] = parser().get_nodes_from_documents([Document(text="notes.pdf")])
    assert node.text == "notes.pdf"


def test_the_parser_suits_an_ingestion_pipeline(parser):
    from llama_index.core.ingestion import IngestionCache, IngestionPipeline
    from llama_index.core.schema import Document

    cache, documents = IngestionCache(), [Document(text=REPEATED)]

    def longest(chunk_size):
        step = pickle.loads(pickle.dumps(parser(chunk_size=chunk_size, tokenizer=str.split)))
        nodes = IngestionPipeline(transformations=[step], cache=cache).run(documents=documents)
        return max(len(node.text.split()) for node in nodes)

    assert (longest(7), longest(5)) == (7, 5)
