"""English."""

from ontoseg.language.language import Language, Variation, grouped, paired, words

_BE = "be am is are was were been being 're 'm"
_HAVE = "have has had having 've"
_DO = "do does did doing done"

_VARIATION = Variation(
    head_last=True,
    links=grouped({"the": "the a an", "of": "of", "in": "in", "": "'s '"}),
    article="the",
    genitive="of",
    conjunctions=words("and or"),
    spellings=(
        (r"[ao]e(?=\w{3})", "e"),
        (r"(?<=\w{3})oea", "ea"),
        (r"(?<=\w\w)our", "or"),
        (r"(?<=\w{3})([iy])z(?=[aei])", r"\1s"),
        (r"(?<=\w\w)([tbv])re$", r"\1er"),
        (r"(?<=\w{4})ll(?=ing|ed|er|or)", "l"),
        (r"(?<=\w{3})ense$", "ence"),
        (r"(?<=\w{3})ogue$", "og"),
        (r"gramme$", "gram"),
        (r"sulph", "sulf"),
        (r"^grey", "gray"),
        (r"^tyre$", "tire"),
        (r"^gage$", "gauge"),
        (r"disc$", "disk"),
        (r"plough", "plow"),
        (r"draught", "draft"),
        (r"^mould", "mold"),
        (r"aluminium", "aluminum"),
    ),
    learned_plurals=(
        ("ae", "a"),
        ("i", "us"),
        ("a", "um"),
        ("a", "on"),
        ("ices", "ex"),
        ("ices", "ix"),
        ("nges", "nx"),
        ("es", "is"),
        ("mata", "ma"),
        ("mina", "men"),
    ),
    suffixes=tuple(
        words("a e i o u y s t x al ar an ic on um ed ng nx nc nt ul le iv men min ment ism")
    ),
    relational=paired(
        {
            "al": "- a e um on us is",
            "ial": "- e y ium ius",
            "eal": "ea eum us",
            "ngeal": "nx",
            "ical": "ex ix y",
            "minal": "men",
            "ar": "a e um us",
            "ular": "le",
            "ary": "a",
            "ian": "y",
            "ic": "- a e us is",
            "onic": "o",
            "atic": "as",
        }
    ),
    qualifying=paired(
        {
            "ic": "ia y ism",
            "tic": "sis ia sy",
            "ous": "- a e um us y",
            "al": "ality ion",
            "ar": "arity",
            "ive": "ion ivity",
            "ile": "ility",
            "y": "- e",
        }
    ),
    actions=("ed", "ing", "ion", "ment", "ent", "ence", "ency"),
    prefixes=words("anti co de inter intra mid multi non post pre re semi sub un"),
    verb_cues=words(
        """i we you he she they who can cannot could may might must shall should will would do does
        did 'll 't please never"""
    ),
    weak_verb_cues={
        "to": words(
            """able unable order how not has have had need needs ought required obliged allowed
            permitted authorised authorized used fail fails failed plan plans intend intends want
            wants try tries tried begin begins began continue continues is are was were"""
        ),
        "not": words("can could may might must shall should will would do does did"),
    },
    object_cues=words("the a an its their his her our your them him us"),
    idioms=(
        "on the one hand",
        "on the other hand",
        "in the light of",
        "in light of",
        "in line with",
        "in the face of",
        "point of view",
        "keep track of",
    ),
)

ENGLISH = Language(
    "en",
    stemmer="porter",
    function_words=grouped(
        {
            "DET": """the a an this that these those each every either neither some any no all both
                another other others such few fewer many much more most less least several enough
                own same my your his her its our their whose whatever whichever""",
            "ADP": """of in on at by for with without from into onto upon about above across after
                against along among amongst around before behind below beneath beside besides
                between beyond despite down during except near off out over per since than through
                throughout toward towards under until till up via within as""",
            "PRON": """i me you he him she it we us they them mine yours hers ours theirs myself
                yourself himself herself itself ourselves yourselves themselves who whom which what
                whoever anybody anyone anything everybody everyone everything nobody none nothing
                somebody someone something there""",
            "CCONJ": "and or but nor yet",
            "SCONJ": """if because although though unless whether while whilst whereas when whenever
                where wherever whereby wherein how why""",
            "ADV": """again almost already also always anyway anywhere away else elsewhere even ever
                everywhere further furthermore hence here hereby herein however indeed instead just
                meanwhile moreover mostly namely never nevertheless now nowhere often once only
                otherwise perhaps quite rather really so sometimes somewhat somewhere soon still
                then thereafter thereby therefore therein thereof thus together too very well yes
                etc""",
            "NUM": """one two three four five six seven eight nine ten eleven twelve fifteen twenty
                thirty forty fifty sixty hundred thousand""",
            "PART": "to not 's 't",
            "AUX": f"""{_BE} {_HAVE} {_DO} can cannot could may might must shall should will would
                ought 'll 'd don doesn didn isn aren wasn weren hasn haven hadn couldn shouldn
                wouldn mustn""",
        }
    ),
    function_lemmas=grouped({"a": "an", "be": _BE, "have": _HAVE, "do": _DO}),
    light_words=words(
        "be have do exist make get go take give put say see seem become use case example"
    ),
    plurals=(
        ("ies", "y"),
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("oes", "o"),
        ("men", "man"),
    ),
    gerunds=("ing",),
    abbreviations=words(
        """al approx art ca cf ch co corp dept dr eq fig figs inc jr ltd messrs mr mrs ms no nos p
        para pp prof ref refs s sec sect sp spp sr ss st v viz vol vs"""
    ),
    variation=_VARIATION,
)
