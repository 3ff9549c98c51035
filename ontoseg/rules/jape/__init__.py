"""JAPE, GATE's language of patterns over annotations: a parser, a matcher and a writer."""
