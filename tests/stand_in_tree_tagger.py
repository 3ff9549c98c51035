"""Speaks TreeTagger's protocol: a token a line in, and `token TAB tag TAB lemma` out.

Its parameter file is a table of those three columns. SGML lines pass through, and like the real
program it holds the last few tokens back until more input comes.
"""

import sys
from collections import deque
from pathlib import Path

*options, parameters = sys.argv[1:]
assert {"-token", "-lemma", "-sgml"} <= set(options)
rows = map(str.split, Path(parameters).read_text(encoding="utf-8").splitlines())
known = {token: (tag, lemma) for token, tag, lemma in rows}
held = deque()
for line in sys.stdin.buffer:
    token = line.decode().strip()
    if token.startswith("<") and token.endswith(">"):
        held.append(token)
    elif token:
        tag, lemma = known.get(token.lower()) or known["@card@" if token.isdigit() else "@other@"]
        held.append(f"{token}\t{tag}\t{lemma}")
    while len(held) > 2:
        sys.stdout.buffer.write(f"{held.popleft()}\n".encode())
        sys.stdout.buffer.flush()
