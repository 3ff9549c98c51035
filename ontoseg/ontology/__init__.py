"""Ontology files to elements."""
