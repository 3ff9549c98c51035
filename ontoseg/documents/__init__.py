"""Files to text, and text to headings, paragraphs and sentences."""
