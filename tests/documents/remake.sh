#!/bin/sh
# Exports the model-written sources (*.fodt) with LibreOffice. Needs the Debian packages
# libreoffice-writer, fonts-liberation, hyphen-fr and hyphen-en-us.
set -eu
cd "$(dirname "$0")"
locked='{"EncryptFile":{"type":"boolean","value":"true"},
"DocumentOpenPassword":{"type":"string","value":"test"},"PageRange":{"type":"string","value":"2"}}'
soffice --headless --convert-to "pdf:writer_pdf_Export:$locked" newsletter.fodt
mv newsletter.pdf locked.pdf
soffice --headless --convert-to pdf ./*.fodt
soffice --headless --convert-to docx ./*.fodt
