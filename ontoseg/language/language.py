"""What ontoseg needs to know about a language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Endings = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Variation:
    """The ways in which a text may word a label, beyond regular inflection."""

    #: Whether a compound ends in its head, so that "X of the Y" is "Y X".
    head_last: bool = False
    #: Words that join the content words of a label, each with its usual form.
    links: Mapping[str, str] = field(default_factory=dict)
    #: The usual forms of the article and of the genitive among those links.
    article: str = ""
    genitive: str = ""
    conjunctions: frozenset[str] = frozenset()
    #: Prepositions, other than the links, that a name such as VoieImpasse leaves out.
    dropped: frozenset[str] = frozenset()
    #: Where a letter may have a mark other than an acute accent, each with the marked letter.
    accents: Endings = ()
    #: Patterns and replacements that bring two standard spellings to one.
    spellings: Endings = ()
    #: Plural endings of borrowed words, each with the singular's.
    learned_plurals: Endings = ()
    #: The pieces that endings are made of. Without them, related words share one stem.
    suffixes: tuple[str, ...] = ()
    #: Endings of adjectives, each with its noun's. The relational ones mean "of the noun".
    relational: Endings = ()
    qualifying: Endings = ()
    #: Endings of words for an action or its result.
    actions: tuple[str, ...] = ()
    #: Written with or without a hyphen.
    prefixes: frozenset[str] = frozenset()
    #: Words that a verb follows, and never a noun.
    verb_cues: frozenset[str] = frozenset()
    #: Words that a verb may follow, and the words before them which say that one does.
    weak_verb_cues: Mapping[str, frozenset[str]] = field(default_factory=dict)
    #: Words that open a verb's object.
    object_cues: frozenset[str] = frozenset()
    #: Regular endings of verbs, which the word lists leave out, each with the infinitive's.
    conjugations: Endings = ()
    #: Endings of past participles that nouns share.
    participles: tuple[str, ...] = ()
    #: The few adjectives that come before their noun, in a language where most come after it.
    leading_adjectives: frozenset[str] = frozenset()
    #: Set phrases in which a noun has lost its meaning.
    idioms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Language:
    """With nothing but a code, words are lemmatised by dictionary and all of them count."""

    code: str
    #: The Snowball algorithm for stemmed C99, where it is not the one that the code names.
    stemmer: str = field(default="", compare=False)
    #: Each function word's universal part of speech.
    function_words: Mapping[str, str] = field(default_factory=dict, compare=False)
    #: Forms of one function word, which labels and text may use for each other.
    function_lemmas: Mapping[str, str] = field(default_factory=dict, compare=False)
    #: Lemmas of nouns and verbs too general to mark a topic.
    light_words: frozenset[str] = field(default=frozenset(), compare=False)
    #: Regular plural endings, each with the singular's, likeliest first.
    plurals: Endings = field(default=(), compare=False)
    #: Regular feminine endings, each with the masculine's.
    feminines: Endings = field(default=(), compare=False)
    #: Endings that make a verb into a word of its own: "braking" is not "brake".
    gerunds: tuple[str, ...] = field(default=(), compare=False)
    #: Endings that tell an infinitive from a noun, in languages that have them.
    infinitives: tuple[str, ...] = field(default=(), compare=False)
    #: Whether an apostrophe ends a word ("l'agent") or begins one ("driver's").
    elides: bool = field(default=False, compare=False)
    #: Words whose full stop does not end a sentence.
    abbreviations: frozenset[str] = field(default=frozenset(), compare=False)
    variation: Variation = field(default=Variation(), compare=False)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def paired(groups: Mapping[str, str]) -> Endings:
    """Turn `{ending: "its counterparts"}` into pairs. A hyphen stands for no ending."""
    return tuple(
        (ending, other.strip("-")) for ending, others in groups.items() for other in others.split()
    )


def grouped(groups: Mapping[str, str]) -> dict[str, str]:
    """Turn `{group: "its words"}` into `{word: group}`."""
    return {word: group for group, members in groups.items() for word in members.split()}
