"""Questions about a corpus: how well an ontology fits it, and where it speaks of a concept."""
