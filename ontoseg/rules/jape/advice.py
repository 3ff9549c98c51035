"""What a grammar says that is sound JAPE, but can never hold."""

from collections.abc import Collection, Iterator, Sequence

from ontoseg.language.language import Language
from ontoseg.language.tokens import split_words
from ontoseg.rules.jape.sheet import TOKEN_FEATURES
from ontoseg.rules.jape.syntax import Call, Comparison, Create, Phase, Step
from ontoseg.rules.jape.vocabulary import Classes


def doubts(
    phases: Sequence[Phase], given: Collection[str], classes: Classes, language: Language
) -> Iterator[str]:
    """Each doubt once, with the first rule that raises it."""
    known: set[str] | None = set(given)
    told = set()
    for phase in phases:
        rule_of = {step: rule for rule in phase.rules[::-1] for step in rule.pattern.steps()}
        for step, rule in rule_of.items():
            for doubt in _about_step(step, phase, known, classes, language):
                if doubt not in told:
                    told.add(doubt)
                    yield f"{rule.place}: in rule {rule.name}, {doubt}"
        actions = [action for rule in phase.rules for action in rule.actions]
        # A Python action may make any type.
        if known is None or any(isinstance(action, Call) for action in actions):
            known = None
        else:
            known |= {action.type for action in actions if isinstance(action, Create)}


def _about_step(
    step: Step, phase: Phase, known: set[str] | None, classes: Classes, language: Language
) -> Iterator[str]:
    for outer in (*step.wanted, *step.unwanted):
        if phase.inputs and outer.type not in phase.inputs:
            yield f"{outer.type} is never seen. Add it to the phase's Input line."
        for type_, features, _, _ in outer.with_contexts():
            if known is not None and type_ not in known:
                remedy = "Give an --ontology" if type_ == "Lookup" else "Check its name"
                yield f"nothing before this phase makes {type_}. {remedy}."
            for comparison in features:
                if type_ == "Token" and not phase.strict:
                    yield from _about_token(comparison, language)
                elif type_ == "Lookup" and "Lookup" in (known or ()) and classes.lacks(comparison):
                    yield f"the ontology has no element {comparison.value}. Check its name."


def _about_token(comparison: Comparison, language: Language) -> Iterator[str]:
    feature, operator, value = comparison
    if feature not in TOKEN_FEATURES:
        yield f"Token has no {feature}. Use one of: {', '.join(TOKEN_FEATURES)}."
    elif feature in ("string", "lemma") and operator == "==" and isinstance(value, str):
        # An elided word is one token only when another follows it.
        words = [word[0] for word in split_words(value, language)]
        if len(words) > 1 and words[1:] not in (["'"], ["’"]):
            yield f"{value!r} is {len(words)} tokens. Give each its own braces: {' '.join(words)}"
